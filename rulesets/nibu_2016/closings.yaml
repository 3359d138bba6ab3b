terms:
  key: grades
  title: Grades
  clause: Appendix D
  month: 9
  day: 1
  point_types: [red, local]
  figure: Points on the day
  grade: Grade
  export: {grade: grade}
  restates_itself: false
  committee: Grading Committee
grades:  # all from Appendix D
  - {title: Expert, minimums: {red: 100}, honours: [camrose, ireland-senior]}
  - {title: Senior, minimums: {total: 30000, red: 10}, honours: [country-senior, province-senior]}
  - {title: Intermediate A, minimums: {total: 7500}, honours: [represented, open-win]}
  - {title: Intermediate B, minimums: {total: 200}}
  - {title: Novice}
