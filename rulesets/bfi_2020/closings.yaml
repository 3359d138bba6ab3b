terms:
  key: depreciation
  title: Yearly depreciation
  clause: "9"
  month: 12
  day: 31
  point_types: [federation, local]
  deducts: federation
  retirement_ends_with: federation
lowest_rank: Life Master
base: {value: 1000, clause: "9"}
rate: {value: 0.10, clause: "9"}
cap: {value: 50, clause: "9"}
high_cap: {value: 100, clause: "9"}
high_cap_rank: Grand Master
high_cap_points: {value: 2500, clause: "9"}
