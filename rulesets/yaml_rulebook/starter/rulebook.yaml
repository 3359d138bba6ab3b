# A small, made-up scheme that works as it stands. Change it a little at a time, and try each change:
#
#   masterpoints rules FOLDER
#   masterpoints score result.csv --rules FOLDER --scale club
#   masterpoints rank --rules FOLDER local=1250 national=3
#
# reference.yaml explains every key and method. Each `clause` is where your own rulebook says so, and is
# quoted in the working of every award.
key: example-1
title: Example Master Point Scheme
citation: Example Scheme          # written before each clause

point_types:
  national: {label: National, clause: "1.2", weight: 100}  # each adds 100 to the total
  local: {label: Local, clause: "1.1", decimals: 0}        # whole points, which the total is counted in

scales:                           # the kinds of event
  club:
    title: Club game
    clause: "2"
    forms: [pairs, teams, individual]
    host: club
    route: [club]                 # who passes a result on before the secretariat approves it
    minimums:
      - {tables: 2, boards: 12, clause: "2.1"}
    rounding: {to: 1, way: up, clause: "2.4"}
    ties: {method: share, clause: "2.3"}
    least_share: {value: 50%, clause: "2.5"}   # of the boards, which a player must have played
    awards:
      ranking:                    # a name of your own
        for: places
        type: local
        clause: "2.2"
        top: {method: by-size, count: tables-rounded-down, points: 5, cap: 100}
        places: {method: share, share: 1/3, round: up}
        lower: {method: equal-steps}

  county:                         # the club's awards, doubled
    title: County event
    clause: "3"
    forms: [pairs, teams, individual]
    host: region
    route: [region]
    like: club
    factor: 2

  national-teams:
    title: National teams
    clause: "4"
    forms: [teams]
    host: federation
    stages: final-ranking         # it may be played in stages, and its places are the final ones
    least_share: {value: 1/3, clause: "4.3"}
    awards:
      ranking: {for: places, type: national, clause: "4.1", points: [6, 4, 2, 1]}
      wins: {for: matches, type: national, clause: "4.2", win: 0.25, draw: 0.125}

ranks:                            # lowest first; a rank needs all of its minimums
  - {title: Club Master, clause: "5", minimums: {total: 100}}
  - {title: County Master, clause: "5", minimums: {total: 1000}, star_every: 1000}
  - {title: National Master, clause: "5", minimums: {total: 5000, national: 20}}

year_ends:                        # leave this out if nothing happens once a year
  rating:
    method: rating
    title: Rating
    clause: "6"
    month: 12
    day: 31
    keep: 80%                     # of last year's rating, to which this year's points are added
    starts_from: nothing
    grades:
      - {title: C}
      - {title: B, minimums: {figure: 200}}
      - {title: A, minimums: {figure: 1000}}

policy:                           # the office's rules; fees, quotas and deadlines go here too
  reports: [half-yearly, club-returns, club-list]
