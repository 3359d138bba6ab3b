general:
  paid_share: {value: 1/5, clause: rule 21}
  qualifying: {value: 0.5, clause: rule 13}
  walk_over_share: {value: 0.25, clause: rule 9}
  walk_over_looks_at: the whole event
  most_cancelled: {value: 5, clause: rule 9}
  least_boards:
    each league or knock-out match: 10
    each Swiss match: 8
    progressive teams: 18
    two-winner pairs: 22
    one-winner pairs: 18
    individual: 15
  boards_clause: rule 11
  tie_clause: rule 10
  handicap_clause: rule 22
  minimums_waivable: true  # rules 11 and 12

progressive_share: {value: 0.30, clause: rule 7}
team_share: {value: 1/3, clause: rule 8}
closing_stage_share: {value: 0.25, clause: rule 8}
least_cut: {value: 0.30, clause: rule 13}
most_cut: {value: 0.65, clause: rule 13}
least_met: {value: 0.65, clause: rule 13}
curtailed: {value: 0.5, clause: rule 13}
swiss_weight: {value: 0.2, clause: rule 14}
next_place: {value: 0.9, clause: rule 20}
most_equal_steps: 10  # rule 20
last_places: 9  # rule 20
category: {value: 0.5, clause: "scales (a)(i), (c)(i)"}

rank_divisor: {value: 4, clause: scale (f)}
rank_numbers:
  Local Master: 3
  Master: 6
  Senior Master: 8
  National Master: 10
  Life Master: 12
  Advanced Life Master: 15
  Senior Life Master: 19
  Grand Master: 24

# Each scale's own clause is in book.yaml. The plan's "partial league" is a Swiss.
scales:
  club:
    halves: &restricted [junior, members-only, consolation]
    rows:
      ko: {least: 4, factor: 0.30, cap: 30}
      league-ko: {least: 6, factor: 0.30, cap: 30}
      league: {least: 8, factor: 0.25, cap: 25}
      repechage-ko: {least: 10, factor: 0.20, cap: 25}
      swiss-ko: {least: 10, factor: 0.16, cap: 25}
      swiss: {least: 12, factor: 0.12, cap: 15}
      progressive: {least: 7, factor: 0.10, cap: 15}
      pairs: {least: 12, factor: 0.06, cap: 10}
      at-home: {least: 12, factor: 0.02, cap: 5}
      individual: {least: 12, factor: 0.01, cap: 5}
  district:
    halves: *restricted
    rows:
      ko: {least: 4, factor: 0.50, cap: 50}
      league-ko: {least: 6, factor: 0.50, cap: 50}
      league: {least: 8, factor: 0.40, cap: 40}
      repechage-ko: {least: 10, factor: 0.30, cap: 40}
      swiss-ko: {least: 10, factor: 0.25, cap: 40}
      swiss: {least: 12, factor: 0.20, cap: 25}
      progressive: {least: 7, factor: 0.15, cap: 25}
      pairs: {least: 12, factor: 0.10, cap: 15}
      at-home: {least: 12, factor: 0.04, cap: 8}
      individual: {least: 12, factor: 0.02, cap: 8}
  state:
    halves: [junior]
    rows: &state
      ko: {least: 8, factor: 0.70, cap: 50}
      league-ko: {least: 10, factor: 0.70, cap: 50}
      league: {least: 12, factor: 0.60, cap: 50}
      repechage-ko: {least: 16, factor: 0.50, cap: 50}
      swiss-ko: {least: 16, factor: 0.40, cap: 50}
      swiss: {least: 20, factor: 0.30, cap: 30}
      progressive: {least: 16, factor: 0.20, cap: 30}
      pairs: {least: 20, factor: 0.15, cap: 20}
      at-home: {least: 30, factor: 0.06, cap: 10}
      individual: {least: 20, factor: 0.03, cap: 5}
  state-championship:
    halves: [junior]
    rows: *state
    federation_part: {value: 0.2, clause: scale (c)(iv)}
    consolation_as: district
  zonal: &zonal
    pays: federation
    halves: [junior]
    rows:
      ko: {least: 8, factor: 0.80, cap: 50}
      league-ko: {least: 10, factor: 0.80, cap: 50}
      league: {least: 12, factor: 0.60, cap: 50}
      repechage-ko: {least: 16, factor: 0.50, cap: 50}
      swiss-ko: {least: 16, factor: 0.45, cap: 50}
      swiss: {least: 20, factor: 0.30, cap: 30}
      progressive: {least: 16, factor: 0.20, cap: 30}
      pairs: {least: 20, factor: 0.15, cap: 20}
      at-home: {least: 30, factor: 0.06, cap: 10}
      individual: {least: 20, factor: 0.03, cap: 5}
  inter-unit: *zonal
  winter-national:
    pays: federation
    national: true
    rows:
      ko: {factor: 1.50, cap: 120}
      league-ko: {factor: 1.50, cap: 120}
      league: {factor: 1.00, cap: 120}
      repechage-ko: {factor: 0.70, cap: 120}
      swiss-ko: {factor: 0.60, cap: 120}
      swiss: {factor: 0.40, cap: 60}
      progressive: {factor: 0.30, cap: 60}
      pairs: {factor: 0.20, cap: 50}

rating_share: {value: 0.5, clause: "Rating plan, check 1"}
ratings:
  rating-bermuda-bowl: {awards: [70, 55, 46, 36, 28, 20, 15, 10], demerits: [10, 15, 20, 25]}
  rating-open-olympiad: {awards: [100, 80, 65, 55, 50, 45, 40, 35, 30, 25, 20, 16], demerits: [16, 20, 25, 30]}
  rating-venice-cup: {awards: [40, 30, 22, 16, 12, 10, 8, 6], demerits: [6, 8, 10, 12]}
  rating-women-olympiad: {awards: [50, 40, 32, 28, 24, 20, 16, 12], demerits: [12, 16, 20, 24]}
  rating-rosenblum: {awards: [80, 65, 55, 47, 42, 38, 34, 30, 26, 23, 20, 18], demerits: [18, 20, 23, 26]}
  rating-mcconnell: {awards: [40, 34, 30, 26, 23, 20, 18, 16, 14, 12, 10, 8], demerits: [8, 10, 12, 24], doubtful: 24}
  rating-open-pairs: {awards: [80, 70, 64, 60, 56, 48, 40, 30, 24, 18, 14, 10], demerits: [10, 14, 18, 24]}
  rating-mixed-pairs: {awards: [40, 30, 24, 20, 18, 16, 14, 12, 11, 10, 9, 8], demerits: [8, 9, 10, 11]}
  rating-women-pairs: {awards: [40, 34, 30, 27, 24, 22, 20, 18, 18, 15, 15, 12], demerits: [12, 15, 15, 18]}
# All that survives of the national tables: two rows, without the name of their event.
national_fragments:
  Pairs: {awards: [8, 6, 4, 3]}
  Women's teams: {awards: [6, 4], demerits: [3, 4]}
