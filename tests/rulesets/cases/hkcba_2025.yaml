# Cases named "printed" hold the system's own examples; the rest are model-computed.
edition: hkcba-2025
awards:
  - {name: printed example 1, scale: tier1-open, form: teams, field: 2, members: 6,
     facts: {boards: 88, qualifying: yes}, awards: {black: [5.87, 5.87]}}
  - {name: printed example 2, scale: tier3, form: pairs, field: 2, facts: {boards: 26}, awards: {black: [2.6, 2.6]}}
  - {name: printed example 3, scale: tier3, form: teams, field: 2, facts: {boards: 28}, awards: {black: [2.8, 2.8]}}
  - {name: Inter-city open, scale: intercity-open, form: pairs, field: 4, facts: &boards {boards: 50},
     awards: {placement: [3, 2, 1], gold: [8, 4, 2], black: &five [5, 5, 5, 5]}}
  - {name: other Inter-city, scale: intercity-other, form: teams, field: 4, facts: *boards,
     awards: {gold: [4, 2, 1], black: *five}}
  - {name: Tier 1 open, scale: tier1-open, form: teams, field: 4, facts: *boards,
     awards: {placement: [3, 2, 1], gold: [8, 4, 2], black: *five}}
  - {name: open trial, scale: tier1-open-trial, form: teams, field: 4, facts: *boards,
     awards: {placement: [3, 2, 1], gold: [6, 3, 2], black: *five}}
  - {name: other trial, scale: tier1-other-trial, form: pairs, field: 4, facts: *boards,
     awards: {gold: [4, 2, 1], black: *five}}
  - {name: year-round, scale: tier2-year-round, form: pairs, field: 4, facts: *boards,
     awards: {gold: [6, 3, 2], black: *five}}
  - {name: an individual is paid as pairs, scale: tier2, form: individual, field: 4, facts: *boards,
     awards: {gold: [4, 2, 1], black: *five}}
  - {name: three share second place, scale: tier1-open, form: pairs, field: 4, ties: [[2, 3]], facts: *boards,
     awards: {placement: [3, 1, 1, 1], gold: [8, 2, 2, 2], black: *five}}
  - {name: each direction has a top three, scale: tier2, form: pairs, field: [4, 4], facts: *boards,
     awards: {gold: [4, 2, 1], black: *five}, awards_ew: {gold: [4, 2, 1], black: *five}}
  - {name: seven share six seats, scale: tier3, form: teams, field: 2, members: 7, facts: {boards: 50, seats: 6},
     awards: {black: [4.29, 4.29]}}
  - {name: members are never fewer than the seats, scale: tier3, form: teams, field: 2, members: 5,
     facts: {boards: 50, seats: 6}, awards: {black: [5, 5]}}
  - {name: seats do not touch pairs, scale: tier3, form: pairs, field: 2, facts: {boards: 50, seats: 6},
     awards: {black: [5, 5]}}
  - {name: the boards of a pairs event must be known, scale: tier3, form: pairs, field: 4, refused: missing-fact}
  - {name: the boards of a teams event must be known, scale: tier2, form: teams, field: 4, refused: missing-fact}
ranks:
  - {name: 0 PP 0 GP 19.99 BP, held: {placement: 0, gold: 0, black: 19.99}, rank: Unranked}
  - {name: 0 PP 0 GP 20 BP, held: {placement: 0, gold: 0, black: 20}, rank: Master}
  - {name: 0 PP 0 GP 49.99 BP, held: {placement: 0, gold: 0, black: 49.99}, rank: Master}
  - {name: 0 PP 0 GP 50 BP, held: {placement: 0, gold: 0, black: 50}, rank: Bronze Master}
  - {name: 0 PP 9.99 GP 100 BP, held: {placement: 0, gold: 9.99, black: 100}, rank: Bronze Master}
  - {name: 0 PP 10 GP 100 BP, held: {placement: 0, gold: 10, black: 100}, rank: Silver Master}
  - {name: 0 PP 25 GP 149.99 BP, held: {placement: 0, gold: 25, black: 149.99}, rank: Silver Master}
  - {name: 0 PP 25 GP 150 BP, held: {placement: 0, gold: 25, black: 150}, rank: Gold Master}
  - {name: 0 PP 49.99 GP 400 BP, held: {placement: 0, gold: 49.99, black: 400}, rank: Gold Master}
  - {name: 0 PP 50 GP 400 BP, held: {placement: 0, gold: 50, black: 400}, rank: Life Master}
  - {name: 4.99 PP 75 GP 600 BP, held: {placement: 4.99, gold: 75, black: 600}, rank: Life Master}
  - {name: 5 PP 75 GP 600 BP, held: {placement: 5, gold: 75, black: 600}, rank: National Life Master}
  - {name: 10 PP 100 GP 799.99 BP, held: {placement: 10, gold: 100, black: 799.99}, rank: National Life Master}
  - {name: 10 PP 100 GP 800 BP, held: {placement: 10, gold: 100, black: 800}, rank: Grand Master}
  - {name: 20 PP 149.99 GP 1000 BP, held: {placement: 20, gold: 149.99, black: 1000}, rank: Grand Master}
  - {name: 20 PP 150 GP 1000 BP, held: {placement: 20, gold: 150, black: 1000}, rank: National Grand Master}
  - {name: 20 PP 150 GP 0 BP, held: {placement: 20, gold: 150, black: 0}, rank: Unranked}
