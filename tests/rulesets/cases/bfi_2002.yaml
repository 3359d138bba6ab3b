# Cases named "printed" hold the plan's own examples; the rest are model-computed.
# A short `field` with `entries` is a final, which keeps the lists of awards short.
edition: bfi-2002
awards:
  - {name: awards fall in equal steps, scale: district, form: pairs, field: 15, facts: {boards: 18}, awards: {local: [1.50, 1, 0.50]}}
  - {name: one winner on 17 boards, scale: club, form: pairs, field: 12, facts: {boards: 17}, refused: too-few-boards}
  - {name: two winners on 21 boards, scale: club, form: pairs, field: [6, 6], facts: {boards: 21}, refused: too-few-boards}
  - {name: two winners on 22 boards, scale: club, form: pairs, field: [7, 6], facts: {boards: 22}, awards: {local: [0.42]}, awards_ew: {local: [0.36]}}
  - {name: an individual on 14 boards, scale: club, form: individual, field: 12, facts: {boards: 14}, refused: too-few-boards}
  - {name: an individual on 15 boards, scale: club, form: individual, field: 12, facts: {boards: 15}, awards: {local: [0.12, 0.06]}}
  - {name: progressive teams on 17 boards, scale: club, form: teams, field: 7, facts: {boards: 17, format: progressive}, refused: too-few-boards}
  - {name: progressive teams on 18 boards, scale: club, form: teams, field: 7, facts: {boards: 18, format: progressive}, awards: {local: [0.70]}}
  - {name: league matches of 9 boards, scale: club, form: teams, field: 8, facts: {boards_per_match: 9, format: league}, refused: too-few-boards}
  - {name: league matches of 10 boards, scale: club, form: teams, field: 8, facts: {boards_per_match: 10, format: league}, awards: {local: [2, 1]}}
  - {name: Swiss matches of 7 boards, scale: club, form: teams, field: 10, facts: {boards_per_match: 7, format: swiss-ko}, refused: too-few-boards}
  - {name: Swiss matches of 8 boards, scale: club, form: teams, field: 10, facts: {boards_per_match: 8, format: swiss-ko}, awards: {local: [1.60, 0.80]}}
  - {name: teams need a format, scale: club, form: teams, field: 8, facts: {boards_per_match: 10}, refused: missing-fact}
  - {name: matches need their length, scale: club, form: teams, field: 8, facts: {boards: 70, format: league}, refused: missing-fact}
  - {name: teams do not play at home, scale: club, form: teams, field: 12, facts: {boards: 24, format: at-home}, refused: bad-fact}
  - {name: national pairs at home have no scale, scale: winter-national, form: pairs, field: 40, facts: {boards: 24, format: at-home}, refused: missing-table}
  - {name: carry-over is refused, scale: club, form: pairs, field: 12, facts: {boards: 24, carry_over: "yes"}, refused: carry-over}
  - {name: online play changes nothing, scale: district, form: pairs, field: 12, facts: {boards: 24, online: "yes"}, awards: {local: [1.20, 0.60]}}
  - {name: a tie on the last paid place, scale: district, form: pairs, field: 12, ties: [[2, 2]], facts: {boards: 24}, awards: {local: [1.20, 0.60, 0.60]}}
  - name: the same tie, shared
    scale: district
    form: pairs
    field: 12
    ties: [[2, 2]]
    facts: {boards: 24}
    readings: {last-place-tie: share}
    awards: {local: [1.20, 0.30, 0.30]}
  - name: a section represents its part of the entry, rounded up
    scale: district
    form: pairs
    field: 9
    facts: {boards: 24, entries: 39, survivors: 20}
    awards: {local: [1.80, 1.35, 0.90, 0.45]}
  - {name: survivors need the entry, scale: district, form: pairs, field: 12, facts: {boards: 24, survivors: 20}, refused: missing-fact}
  - {name: survivors cannot outnumber it, scale: district, form: pairs, field: 12, facts: {boards: 24, entries: 19, survivors: 20}, refused: bad-fact}
  - {name: qualifying halves before the cap, scale: club, form: pairs, field: 1, facts: {boards: 24, entries: 300, qualifying: "yes"}, awards: {local: [9]}}
  - {name: a category halves after it, scale: club, form: pairs, field: 1, facts: {boards: 24, entries: 300, category: members-only}, awards: {local: [5]}}
  - {name: mixed pairs are not halved, scale: district, form: pairs, field: 12, facts: {boards: 24, category: mixed}, awards: {local: [1.20, 0.60]}}
  - {name: a district consolation is, scale: district, form: pairs, field: 12, facts: {boards: 24, category: consolation}, awards: {local: [0.60, 0.30]}}
  - {name: zonal juniors are halved, scale: zonal, form: pairs, field: 1, facts: {boards: 24, entries: 20, category: junior}, awards: {federation: [1.50]}}
  - {name: national juniors are not, scale: winter-national, form: pairs, field: 5, facts: {boards: 24, category: junior}, awards: {federation: [1]}}
  - {name: meeting 65% is enough, scale: district, form: pairs, field: 21, facts: {boards: 26, opponents_met: 13}, awards: {local: [2.10, 1.58, 1.05, 0.53]}}
  - {name: meeting fewer pays half, scale: district, form: pairs, field: 21, facts: {boards: 24, opponents_met: 12}, awards: {local: [1.05, 0.79, 0.53, 0.26]}}
  - name: with two winners the possible opponents are the other direction
    scale: district
    form: pairs
    field: [10, 10]
    facts: {boards: 28, opponents_met: 7}
    awards: {local: [1, 0.50]}
    awards_ew: {local: [1, 0.50]}
  - name: the federation's fifth comes from the rounded award
    scale: state-championship
    form: pairs
    field: 21
    facts: {boards: 24}
    awards: {federation: [0.63, 0.47, 0.32, 0.16], local: [2.52, 1.89, 1.26, 0.63]}
  - name: a state championship's consolation is a whole district event
    scale: state-championship
    form: pairs
    field: 12
    facts: {boards: 24, category: consolation}
    awards: {local: [1.20, 0.60]}
  - name: ten national awards fall in equal steps
    scale: winter-national
    form: pairs
    field: 50
    facts: {boards: 48}
    awards: {federation: [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]}
  - name: eleven fall by tenths and then by ninths
    scale: winter-national
    form: pairs
    field: 55
    facts: {boards: 48}
    awards: {federation: [11, 9.90, 8.91, 7.92, 6.93, 5.94, 4.95, 3.96, 2.97, 1.98, 0.99]}
  - {name: eleven zonal awards stay equal, scale: zonal, form: pairs, field: 3, facts: {boards: 48, entries: 55}, awards: {federation: [8.25, 7.50, 6.75]}}
  - {name: printed multiplier for Masters, scale: district, form: pairs, field: 12, facts: {boards: 24, ranks: "master, Master"}, awards: {local: [1.80, 0.90]}}
  - {name: printed multiplier for Life Masters, scale: district, form: pairs, field: 12, facts: {boards: 24, ranks: Life Master}, awards: {local: [3.60, 1.80]}}
  - name: printed multiplier for Masters and above, unrounded
    scale: district
    form: pairs
    field: 1
    facts:
      boards: 24
      entries: 28
      ranks: Master, Senior Master, National Master, Life Master, Advanced Life Master, Senior Life Master, Grand Master
    awards: {local: [9.40]}
  - {name: the multiplier comes before the cap, scale: district, form: pairs, field: 1, facts: {boards: 24, entries: 30, ranks: Grand Master}, awards: {local: [15]}}
  - {name: the Nationals have no multiplier, scale: winter-national, form: pairs, field: 5, facts: {boards: 24, ranks: Life Master}, awards: {federation: [1]}}
  - {name: an unknown rank, scale: district, form: pairs, field: 12, facts: {boards: 24, ranks: Club Master}, refused: bad-fact}
  - {name: printed Bermuda Bowl, scale: rating-bermuda-bowl, form: teams, field: 13, awards: {rating: [70, 55, 46, 36, 28, 20, 15, 10]}}
  - {name: printed Open Olympiad, scale: rating-open-olympiad, form: teams, field: 13, awards: {rating: [100, 80, 65, 55, 50, 45, 40, 35, 30, 25, 20, 16]}}
  - {name: printed Venice Cup, scale: rating-venice-cup, form: teams, field: 13, awards: {rating: [40, 30, 22, 16, 12, 10, 8, 6]}}
  - {name: printed Women's Olympiad, scale: rating-women-olympiad, form: teams, field: 13, awards: {rating: [50, 40, 32, 28, 24, 20, 16, 12]}}
  - {name: printed Rosenblum, scale: rating-rosenblum, form: teams, field: 13, awards: {rating: [80, 65, 55, 47, 42, 38, 34, 30, 26, 23, 20, 18]}}
  - {name: printed McConnell, scale: rating-mcconnell, form: teams, field: 13, awards: {rating: [40, 34, 30, 26, 23, 20, 18, 16, 14, 12, 10, 8]}}
  - {name: printed Open Pairs, scale: rating-open-pairs, form: pairs, field: 13, awards: {rating: [80, 70, 64, 60, 56, 48, 40, 30, 24, 18, 14, 10]}}
  - {name: printed Mixed Pairs, scale: rating-mixed-pairs, form: pairs, field: 13, awards: {rating: [40, 30, 24, 20, 18, 16, 14, 12, 11, 10, 9, 8]}}
  - {name: printed Women's Pairs, scale: rating-women-pairs, form: pairs, field: 13, awards: {rating: [40, 34, 30, 27, 24, 22, 20, 18, 18, 15, 15, 12]}}
  - name: an officer's national figures, with a tie and demerits
    scale: rating-national
    form: teams
    field: 5
    ties: [[1, 2]]
    facts: {rating_awards: "6, 4", demerits: "4:3, 5 = -4"}
    awards: {rating: [5, 5, 0, -3, -4]}
  - {name: national figures must be given, scale: rating-winter-national, form: pairs, field: 4, refused: missing-fact}
  - {name: and be numbers, scale: rating-national, form: pairs, field: 4, facts: {rating_awards: "8, six"}, refused: bad-fact}
  - {name: and run from first place down, scale: rating-national, form: pairs, field: 4, facts: {rating_awards: "3, 8"}, refused: bad-fact}
  - {name: a demerit must be a printed step, scale: rating-venice-cup, form: teams, field: 9, facts: {demerits: "9:7"}, refused: bad-fact}
  - {name: a paid place takes no demerit, scale: rating-venice-cup, form: teams, field: 9, facts: {demerits: "8:6"}, refused: bad-fact}

ranks:
  - {name: short of 100, held: {local: 99.99, rating: 500}, rank: Unranked}
  - {name: "100", held: {local: 100}, rank: Local Master}
  - {name: short of 200, held: {local: 199.99}, rank: Local Master}
  - {name: "200", held: {local: 200}, rank: Master}
  - {name: short of 300, held: {local: 299.99}, rank: Master}
  - {name: "300", held: {local: 300}, rank: Senior Master}
  - {name: short of 600, held: {federation: 599.99}, rank: Senior Master}
  - {name: short of 300 federation, held: {federation: 299.99, local: 400}, rank: Senior Master}
  - {name: 600 with 300, held: {federation: 300, local: 300}, rank: National Master}
  - {name: short of 1000, held: {federation: 999.99}, rank: National Master}
  - {name: short of 500 federation, held: {federation: 499.99, local: 600}, rank: National Master}
  - {name: 1000 with 500, held: {federation: 500, local: 500}, rank: Life Master}
  - {name: short of 2000, held: {federation: 1999.99}, rank: Life Master}
  - {name: short of 1000 federation, held: {federation: 999.99, local: 1100}, rank: Life Master}
  - {name: 2000 with 1000, held: {federation: 1000, local: 1000}, rank: Advanced Life Master}
  - {name: short of 3500, held: {federation: 3499.99}, rank: Advanced Life Master}
  - {name: short of 1500 federation, held: {federation: 1499.99, local: 2100}, rank: Advanced Life Master}
  - {name: 3500 with 1500, held: {federation: 1500, local: 2000}, rank: Senior Life Master}
  - {name: short of 5000, held: {federation: 4999.99}, honours: [national-win], rank: Senior Life Master}
  - {name: short of 2500 federation, held: {federation: 2499.99, local: 2600}, honours: [national-win], rank: Senior Life Master}
  - {name: without a national win, held: {federation: 2500, local: 2500}, rank: Senior Life Master}
  - {name: with one, held: {federation: 2500, local: 2500}, honours: [national-win], rank: Grand Master}
