current:
  terms:
    key: current-points
    title: Current master points
    clause: Current Master Points
    month: 9
    day: 30
    point_types: [federation, local]
    figure: Current points
    grade: Current rank
  rate: {value: 0.10, clause: Current Master Points}
  # Highest band first. These replace the rate on a total that has never been cut.
  opening_table:
    - {above: 2000, fixed: 480, rate: 0.35}
    - {above: 1000, fixed: 180, rate: 0.30}
    - {above: 600, fixed: 80, rate: 0.25}
    - {above: 400, fixed: 40, rate: 0.20}
    - {above: 200, fixed: 10, rate: 0.15}
    - {above: 100, fixed: 0, rate: 0.10}
  status_months: {value: 6, clause: Current Master Points}
  declared_every: {value: 3, clause: Recording (f)}
  objection_months: {value: 3, clause: Recording (f)}

rating:
  terms:
    key: rating-points
    title: Rating Points
    clause: Rating Point Plan, Basic Scheme
    month: 12
    day: 31
    point_types: [rating]
    deducts: rating
    figure: Rating Points
    grade: Rating grade
    certifies: true  # Ranks (b)
    late_scales: [rating-winter-national]
  rate: {value: 0.20, clause: "Rating Point Plan, Basic Scheme"}
  grades:  # highest first
    Grade A: {value: 1000, clause: "Rating Point Plan, Ranks (a) 1"}
    Grade B: {value: 600, clause: "Rating Point Plan, Ranks (a) 2"}
    Grade C: {value: 400, clause: "Rating Point Plan, Ranks (a) 3"}
    Grade D: {value: 200, clause: "Rating Point Plan, Ranks (a) 4"}
    Grade E: {value: 100, clause: "Rating Point Plan, Ranks (a) 5"}
