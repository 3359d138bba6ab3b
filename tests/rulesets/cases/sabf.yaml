# Cases named "published" hold a club's published figures. All others are model-computed from our readings.
edition: sabf

awards:
  - name: published list of nine pairs, with two ties
    scale: club
    form: pairs
    field: 9
    facts: {boards: 21}
    ties: [[2, 2], [4, 2]]
    awards: {blue: [0.25, 0.18, 0.18, 0.08, 0.08]}
  - name: published list of eleven pairs
    scale: club
    form: pairs
    field: 11
    facts: {boards: 21}
    ties: [[2, 2]]
    awards: {blue: [0.30, 0.23, 0.23, 0.15, 0.10, 0.05]}
  - name: three tables and 18 boards are enough for a Howell
    scale: club
    form: pairs
    field: 6
    facts: {boards: 18}
    awards: {blue: [0.15, 0.10, 0.05]}
  - {name: two and a half tables are not, scale: club, form: pairs, field: 5, facts: {boards: 24}, refused: too-few-entries}
  - {name: nor are 17 boards, scale: club, form: pairs, field: 6, facts: {boards: 17}, refused: too-few-boards}
  - {name: pairs need a count of boards, scale: club, form: pairs, field: 6, refused: missing-fact}
  - name: each direction of a Mitchell counts its own pairs
    scale: club
    form: pairs
    field: [7, 5]
    facts: {boards: 24}
    awards: {blue: [0.20, 0.15, 0.10, 0.05]}
    awards_ew: {blue: [0.15, 0.10, 0.05]}
  - {name: a Mitchell of four and a half tables, scale: club, form: pairs, field: [5, 4], facts: {boards: 24}, refused: too-few-entries}
  - name: a tie across the last paid place shares it with the unpaid one
    scale: club
    form: pairs
    field: 6
    facts: {boards: 24}
    ties: [[3, 2]]
    awards: {blue: [0.15, 0.10, 0.03, 0.03]}
  - {name: a handicap event, scale: club, form: pairs, field: 8, facts: {boards: 24, handicap: yes}, refused: handicap}
  - name: an individual of eight is read as four pairs
    scale: club
    form: individual
    field: 8
    facts: {boards: 21}
    awards: {blue: [0.10, 0.05]}
  - {name: an individual of seven, scale: club, form: individual, field: 7, facts: {boards: 21}, refused: too-few-entries}

  - name: a simultaneous is tripled
    scale: simultaneous
    form: pairs
    field: 6
    facts: {boards: 24}
    awards: {blue: [0.45, 0.30, 0.15]}
  - name: prestige, grading and the half multiply, and are rounded once
    scale: club-championship
    form: pairs
    field: 6
    facts: {boards: 42, sections_below: 1, category: mixed}
    awards: {blue: [0.25, 0.17, 0.08]}
  - name: the tenth section gets 1.9
    scale: club-championship
    form: pairs
    field: 6
    facts: {boards: 24, sections_below: 9}
    awards: {blue: [0.86, 0.57, 0.29]}
  - name: and the eleventh no more
    scale: club-championship
    form: pairs
    field: 6
    facts: {boards: 24, sections_below: 10}
    awards: {blue: [0.86, 0.57, 0.29]}
  - name: a members-only event is closed
    scale: club
    form: pairs
    field: 6
    facts: {boards: 24, category: members-only}
    awards: {blue: [0.08, 0.05, 0.03]}
  - name: national qualifying is Blue, tripled, ungraded and on its own section
    scale: national
    form: pairs
    field: 6
    facts: {boards: 42, qualifying: yes, sections_below: 3, entries: 120}
    awards: {blue: [0.45, 0.30, 0.15]}
  - name: a regional side event is Blue, doubled, and on its own entry
    scale: regional
    form: pairs
    field: 6
    facts: {boards: 24, category: consolation, entries: 40}
    awards: {blue: [0.30, 0.20, 0.10]}
  - name: an interprovincial side event is at national level
    scale: interprovincial
    form: pairs
    field: 6
    facts: {boards: 24, category: consolation}
    awards: {blue: [0.45, 0.30, 0.15]}

  - name: a final takes Blue from the original entry, with no grading, and Red from its own size
    scale: regional
    form: pairs
    field: 6
    facts: {boards: 48, entries: 36, sections_below: 2}
    awards: {blue: [4.50, 4.25, 4, 3.75, 3.50, 3.25], red: [12, 6.50, 1, 0.67, 0.34, 0.01]}
  - name: one pair short of the minimum field shrinks the maximum
    scale: regional
    form: pairs
    field: 6
    facts: {boards: 48, entries: 35}
    awards: {blue: [4.50, 4.25, 4, 3.75, 3.50, 3.25], red: [11.67, 6.33, 1, 0.67, 0.34, 0.01]}
  - name: or pays no Red, under the other reading
    scale: regional
    form: pairs
    field: 6
    facts: {boards: 48, entries: 35}
    readings: {small-field: none}
    awards: {blue: [4.50, 4.25, 4, 3.75, 3.50, 3.25]}
  - name: an odd final has its halfway place rounded up
    scale: interprovincial
    form: pairs
    field: 5
    facts: {boards: 48, entries: 36}
    awards: {blue: [9, 8.50, 8, 7.50, 7], red: [17, 9, 1, 0.51, 0.01]}
  - name: the geometric curve
    scale: national
    form: pairs
    field: 5
    facts: {boards: 63, entries: 120}
    readings: {red-curve: geometric}
    awards: {blue: [30, 29.50, 29, 28.50, 28], red: [45, 6.71, 1, 0.10, 0.01]}
  - name: a women's final is halved in both colours
    scale: national
    form: pairs
    field: 4
    facts: {boards: 63, entries: 120, category: women}
    awards: {blue: [15, 14.75, 14.50, 14.25], red: [22.50, 0.50, 0.25, 0.01]}
  - name: a lower section carries on from the one above
    scale: regional
    form: pairs
    field: 4
    facts: {boards: 48, entries: 36, places_above: 4}
    awards: {blue: [3.50, 3.25, 3, 2.75], red: [0.75, 0.51, 0.26, 0.01]}
  - name: and the top section shares its curve
    scale: regional
    form: pairs
    field: 4
    facts: {boards: 48, entries: 36, finalists: 8}
    awards: {blue: [4.50, 4.25, 4, 3.75], red: [12, 8.33, 4.67, 1]}
  - {name: a lower section needs the original entry, scale: regional, form: pairs, field: 6, facts: {boards: 48, places_above: 6}, refused: bad-fact}
  - name: a two-winner final halves the original entry
    scale: regional
    form: pairs
    field: [3, 3]
    facts: {boards: 48, entries: 37}
    awards: {blue: [2.50, 2.25, 2], red: [12, 1, 0.01]}
    awards_ew: {blue: [2.50, 2.25, 2], red: [12, 1, 0.01]}

  - {name: national teams, scale: national, form: teams, field: 4, facts: {entries: 50}, awards: {red: [60, 1, 0.51, 0.01]}}
  - {name: national teams one short, scale: national, form: teams, field: 2, facts: {entries: 49}, awards: {red: [58.80, 0.01]}}
  - {name: interclub teams, scale: interclub, form: teams, field: 3, facts: {entries: 15}, awards: {red: [24, 1, 0.01]}}
  - {name: regional teams, scale: regional, form: teams, field: 3, facts: {entries: 15}, awards: {red: [18, 1, 0.01]}}
  - {name: Berkowitz with three teams, scale: berkowitz, form: teams, field: 3, awards: {red: [9, 1, 0.01]}}
  - {name: Berkowitz with two, scale: berkowitz, form: teams, field: 2, refused: too-few-entries}
  - name: Red is not divided among a team of six, and the losing semi-finalists share
    scale: medwin
    form: teams
    field: 6
    members: 6
    ties: [[3, 2]]
    facts: {format: ko}
    awards: {red: [24, 12.50, 0.84, 0.84, 0.34, 0.01]}
  - {name: a team of seven, scale: medwin, form: teams, field: 6, members: 7, refused: team-too-large}
  - {name: a Swiss of four is a round robin, scale: medwin, form: teams, field: 4, facts: {format: swiss}, awards: {red: [16, 1, 0.51, 0.01]}}
  - {name: a Swiss of five needs its rounds stated, scale: medwin, form: teams, field: 5, facts: {format: swiss}, refused: missing-fact}
  - {name: club teams with no Schedule B, scale: club, form: teams, field: 6, facts: {boards: 24}, refused: missing-table}
  - {name: side teams with no Schedule B, scale: national, form: teams, field: 6, facts: {category: consolation}, refused: missing-table}
  - {name: a small teams field with neither colour, scale: regional, form: teams, field: 6, readings: {small-field: none}, refused: missing-table}
  - {name: qualifying teams with no matches, scale: regional, form: teams, field: 6, facts: {qualifying: yes}, refused: missing-matches}
  - name: a club's own base awards are multiplied and divided
    scale: club-championship
    form: teams
    field: 6
    members: 5
    facts: {base_awards: "120, 80, 40"}
    awards: {blue: [0.72, 0.48, 0.24]}
  - {name: base awards in points, scale: club, form: teams, field: 6, facts: {base_awards: "1.20, 0.80"}, refused: bad-fact}
  - {name: teams in a pairs event, scale: interprovincial, form: teams, field: 6, refused: wrong-form}

ranks:
  - {name: nothing, held: {}, rank: Member}
  - {name: just under two, held: {blue: 1.99}, rank: Member}
  - {name: both colours count, held: {blue: 1.5, red: 0.5}, rank: Club Master}
  - {name: just under ten, held: {blue: 9.99}, rank: Club Master}
  - {name: ten, held: {blue: 10}, rank: Local Master}
  - {name: just under 25, held: {blue: 24.99}, rank: Local Master}
  - {name: "25", held: {blue: 25}, rank: Master}
  - {name: just under 50, held: {blue: 49.99}, rank: Master}
  - {name: "50", held: {blue: 50}, rank: Regional Master}
  - {name: short of 75 Red, held: {red: 74.99, blue: 5000}, rank: Regional Master}
  - {name: short of 150, held: {red: 149.99}, rank: Regional Master}
  - {name: 150 with 75 Red, held: {red: 75, blue: 75}, rank: National Master}
  - {name: short of 150 Red, held: {red: 149.99, blue: 5000}, rank: National Master}
  - {name: short of 300, held: {red: 299.99}, rank: National Master}
  - {name: 300 with 150 Red, held: {red: 150, blue: 150}, rank: Life Master}
  - {name: short of 300 Red, held: {red: 299.99, blue: 5000}, rank: Life Master}
  - {name: short of 600, held: {red: 599.99}, rank: Life Master}
  - {name: 600 with 300 Red, held: {red: 300, blue: 300}, rank: National Life Master}
  - {name: short of 600 Red, held: {red: 599.99, blue: 5000}, rank: National Life Master}
  - {name: short of 1200, held: {red: 1199.99}, rank: National Life Master}
  - {name: 1200 with 600 Red, held: {red: 600, blue: 600}, rank: Premier Life Master}
  - {name: short of 900 Red, held: {red: 899.99, blue: 5000}, rank: Premier Life Master}
  - {name: short of 1600, held: {red: 1599.99}, rank: Premier Life Master}
  - {name: 1600 with 900 Red, held: {red: 900, blue: 700}, rank: Gold Life Master}
  - {name: short of 1200 Red, held: {red: 1199.99, blue: 5000}, rank: Gold Life Master}
  - {name: short of 2000, held: {red: 1999.99}, rank: Gold Life Master}
  - {name: 2000 with 1200 Red, held: {red: 1200, blue: 800}, rank: Grandmaster}
