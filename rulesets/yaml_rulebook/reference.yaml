# Every key and method that rulebook.yaml can have, shown in one made-up rulebook that works.
# This file is for looking things up and copying from. Masterpoints does not read it.
# A key marked (needed) must be given. Each `clause` is where your own rulebook says so, and workings quote it.

key: reference-1                  # (needed)
title: Reference Scheme           # (needed)
citation: Reference Scheme        # (needed) written before each clause
in_force_from: 2020-01-01         # an earlier event is refused


# ---------------------------------------------------------------------------------------------- POINTS AND RANKS

# A point type needs a `label` and a `clause`.
#   decimals   2 (the default) for hundredths, or 0 for whole points.
#   weight     What one point adds to the total: 1 by default, and 0 for a type outside the total.
# The total is counted in a type of weight 1, so there must be one. Less than a hundredth is left out of a total.
# If 100 Local make 1 National, give National `weight: 100` for a total in Local points.
# Or give Local `weight: 0.01` for a total in National points.
point_types:
  national: {label: National, clause: "1.2", weight: 100}
  local: {label: Local, clause: "1.1", decimals: 0}

# Ranks go from the lowest up, and there is at least one. Each needs a `clause`, and a `title` of its own.
# A player has the last rank whose minimums are all met, and is otherwise Unranked.
#   minimums     The least `total`, and the least of any point types, each in its own points.
#   star_every   A star for each whole such amount by which the total exceeds this rank's `total`.
#                For uneven or limited stars, list each as a rank: Master *, Master **.
#   protected    yes: year-end deductions never take this rank away.
#   honour       An achievement that is also needed. It is a key of `honours`, under `policy`.
ranks:
  - {title: Club Master, clause: "5", minimums: {total: 100}}
  - {title: National Master, clause: "5", minimums: {total: 5000, national: 20}, star_every: 2500, protected: yes}
  - {title: Grand Master, clause: "5", minimums: {total: 50000, national: 200}, honour: national-win}

# A rank's minimum in a type counts that type alone, unless a conversion lets another count too.
# A conversion moves no points, and does not change the total. It does not pass on what another conversion gave.
# `every` and `gives` are 1 by default, which suits "50 Red or Gold". With `whole: yes`, only each complete 100 counts.
conversions:
  local-to-national: {type: local, counts_as: national, every: 100, gives: 1, whole: yes, clause: "1.3"}


# ---------------------------------------------------------------------------------------------- FACTS

# The director is asked for each fact that a scale mentions. A command takes it as --set FACT=VALUE.
# These are built in:
#   online, handicap   yes or no
#   rounds             a number
#   seats              4 or 6
#   category           open, junior, members-only, consolation, mixed, women or closed
# You can add your own, of `kind` number, flag or choice. A fact with no `default` must be given.
facts:
  - {name: sessions, label: Sessions played, kind: number, least: 1, default: 1}
  - {name: division, label: Division, kind: choice, choices: {first: First, second: Second}}


# ---------------------------------------------------------------------------------------------- SCALES

# A scale is a kind of event. Its key is what --scale takes.
scales:
  club:
    title: Club game              # (needed)
    clause: "2"                   # (needed)
    forms: [pairs, teams]         # (needed) any of pairs, teams and individual
    host: club                    # (needed) club, federation, or district or region if that is among your roles
    route: [club]                 # the offices that pass a result on before it is approved; by default none

    # A smaller event is refused, unless an officer waives that.
    # Each minimum has a `clause`, any of `boards`, `tables` (full ones) and `entries`, and perhaps a `when`.
    minimums:
      - {tables: 3, boards: 18, clause: "2.1"}

    # Conditions, as under WHEN below. Any other event is refused.
    only: {facts: {handicap: no}}

    # Where entries played different numbers of boards, the event's boards are the fewest (the default) or the most.
    # Choose most if sitting out does not shorten an event. --set boards= overrides both.
    boards_counted: fewest

    # The next four keys are for all the scale's awards. An award may give its own instead.

    # By default each award is rounded once, to the nearest hundredth or whole point, and a half goes up.
    #   to, way    (needed) The unit; and up, down or nearest.
    #   together   yes: the awards of one type that use this rounding are added up first, and rounded once.
    #   also       A list of earlier moments at which to round too:
    #                top       the top award
    #                steps     each step of a ratio, which is then taken from the rounded one above
    #                places    all places, before ties are shared
    #                matches   each match
    #                stages    each stage of an award for boards
    rounding: {to: 1, way: nearest, clause: "2.4"}

    # By default those tied share equally the awards of the places that they cover. An unpaid place counts as 0.
    #   method: highest            Each gets the best of those places instead.
    #   least: 6                   A tied award that is above 0 is raised to 6.
    #   at_least_last_place: yes   It is raised to what the last place paid gets.
    ties: {method: share, clause: "2.3"}

    # A player needs this share of their own pair's or team's boards, and exactly that is enough.
    # Nobody gains what they miss. `value: 0` on an award exempts that award.
    # A player who is listed with 0 boards gets nothing. One whose boards are not given is taken to have played
    # them all, and the director is asked where that matters.
    least_share: {value: 1/3, clause: "8"}

    # With more players than seats:
    #   in-full     Each is paid in full. This is the default.
    #   divided     Each of a team gets 4 ÷ the members who played.
    #   by-boards   Each gets their share of the entry's boards.
    large_teams: in-full

    # Each factor multiplies the scale's awards, where its `when` is met. It needs a `label`, a `clause` and `times`.
    #   per      Also multiplies by a fact that is a number. Below, that gives boards ÷ 24.
    #   awards   Limits the factor to the awards named.
    factors:
      online: {label: Played online, clause: "6", times: 50%, when: {facts: {online: yes}}}
      length: {label: For its length, clause: "7", times: 1/24, per: boards, awards: [ranking]}

    # Each award has a name of your own. It needs `for` (places, matches or boards), a `type` and a `clause`.
    # Its figures are what EACH PLAYER gets. To pay two types, write two awards.
    # Every award that is for an event is paid, and they are added up. An event that no award is for is refused.
    #
    # WHEN: `when` limits an award to the events that meet all of its conditions. Both ends of a range are included.
    #   forms                                          As in the scale.
    #   winners                                        two if North-South and East-West are ranked apart, else one.
    #   boards_from, boards_to                         The event's boards.
    #   entries_from, entries_to                       All its pairs, teams or individuals.
    #   tables_from, tables_to                         Its full tables.
    #   boards_per_match_from, boards_per_match_to     The length of its matches.
    #   facts                                          As {online: yes, category: [mixed, women]}: any value listed.
    # Two awards with the same `for` and `type` must be kept apart by `when`.
    # Or else one says `extra: yes`, as a winners' bonus would.
    awards:

      # AN AWARD FOR PLACES takes one of three forms:
      #   points: [8, 4, 2]       lists what first, second and third get.
      #   top, places and lower   each choose a method.
      #   table: club-pairs       names one of the `award_tables`, which supplies any of those three that is left out.
      # With two winners, each direction is a field with its own places.
      #
      # It is worked out exactly, in this order:
      #   1. The top award, with its own `least` and `cap`.
      #   2. Times the factors. They also multiply `points` lists, tables' rows, `step` and `last`.
      #   3. The award's `final_cap`, if it has one: the most that the top can be after the factors.
      #   4. The lower places. A place worth less than the award's `nothing_below` then gets nothing.
      #      Any other paid place is raised to the award's `least`.
      #   5. Ties.
      #   6. Each player's part (`least_share` and `large_teams`), and the rounding.
      # The factors do not multiply the `least` of steps 4 and 5, unless the award says `least_times_factor: yes`.
      ranking:
        for: places
        type: local
        clause: "2.2"

        # What first place gets:
        #   {method: fixed, points: 40}                      40.
        #   {method: by-places, points: 6}                   6 for each place paid. It may have a `cap`.
        #   {method: by-size, count: entries, points: 0.1}   0.1 for each one counted. Any `plus` is then added,
        #                                                    and the result is kept between any `least` and `cap`.
        # What a `count` counts, and what it gives for 13 pairs (7 North-South and 6 East-West):
        #   entries               The pairs, teams or individuals in the field: 7 and 6, or 13 with one winner.
        #   all-entries           Those in the whole event: 13.
        #   tables-rounded-down   Full tables in the whole event: 6.
        #   tables-rounded-up     The same, with a half table as one: 7.
        #   tables-exact          The same, with a half table as a half: 6.5.
        # A table is two pairs, four individuals or one team.
        # Where a result lists only a final, --set entries= gives the number who entered, and that is counted.
        top: {method: by-size, count: tables-rounded-down, points: 5, cap: 100}

        # How many places are paid:
        #   {method: number, number: 5}              Five.
        #   {method: share, share: 1/3, round: up}   A third of the field, rounded up, down or to the nearest.
        #                                            To the nearest, a half goes up. It may have a `count`
        #                                            (by default entries), and the `least` and `most` places.
        places: {method: share, share: 1/3, round: up}

        # What the other places get, from a top of 12 with four places paid:
        #   {method: equal-steps}
        #       12, 9, 6, 3: each step is the top ÷ the places paid.
        #   {method: equal-steps, step: 2}
        #       12, 10, 8, 6: and never below 0.
        #   {method: equal-steps, last: 6}
        #       12, 10, 8, 6: evenly down to 6 for the last place paid.
        #   {method: equal-steps, last_share: 25%}
        #       12, 9, 6, 3: evenly down to that share of the top.
        #   {method: ratio, ratio: 50%}
        #       12, 6, 3, 1.5: each is that share of the one above.
        #   {method: one-over-place}
        #       12, 6, 4, 3: the top ÷ the place.
        #   {method: one-over-place, plus: 1}
        #       12, 8, 6, 4.8: the top × 2 ÷ (the place + 1).
        #   {method: shares, shares: [1, 0.7, 0.5, 0.35]}
        #       12, 8.4, 6, 4.2: shares of the top, starting with first place's.
        #   {method: shares, shares: [1, 0.75], then: {method: ratio, ratio: 50%}}
        #       12, 9, 4.5, 2.25: the shares, and then the ratio.
        #   {method: shares, shares: [1, 0.7], then: {method: one-over-place, minus: 1}}
        #       12, 8.4, 6, 4: the shares, and then the top ÷ (the place − 1). Without `minus`, ÷ the place.
        # If more places are to be paid than `shares` lists, and there is no `then`, the event is refused.
        # To pay no further than the list, give `places` a `most`.
        lower: {method: equal-steps}

  # `like` names another scale, which has no `like` itself. This one takes that one's awards, factors, minimums,
  # `only`, `boards_counted`, `rounding`, `ties`, `least_share`, `large_teams`, `stages` and `qualifying`.
  # It follows when that one is amended. What it gives itself replaces the other's, so two `factor`s are not
  # multiplied. Its own `awards` and `factors` replace the other's, or are added, name by name.
  county:
    title: County event
    clause: "3"
    forms: [pairs, teams]
    host: region
    like: club
    factor: 2                     # multiplies all of the scale's awards
    paid_in: local                # a point type that replaces the `type` of all of them

  club-championship:
    title: Club championship
    clause: "3.1"
    forms: [pairs]
    host: club
    awards:
      ranking: {for: places, type: local, clause: Appendix A, table: club-pairs}

  league:
    title: National league
    clause: "4"
    forms: [teams]
    host: federation

    # These change no award. A scale may also name the lowest `director_class`, and a `capitation` (the key of a fee).
    sanction: yes                 # it must be on the calendar
    most_players: 6               # in a team
    winners_honour: national-win

    # EVENTS IN PARTS. Matches and boards are paid stage by stage, and dated on the day played.
    # Places are dated on the last day. To pay for the places in each session, send each session as an event.
    #   stages: refuse          Where places are paid, a result with several stages is refused. This is the default.
    #   stages: final-ranking   Its overall places are paid. The event's boards are the finalists'.
    #                           The losers of one knock-out round tie.
    stages: final-ranking
    qualifying: no-places         # a qualifying stage sent by itself: refuse (the default), no-places or in-full
    in_instalments: yes           # an interim result pays its matches and boards so far; places wait for the end

    awards:
      ranking: {for: places, type: national, clause: "4.1", points: [6, 4, 2, 1]}

      # AN AWARD FOR MATCHES. The result must list the matches, or have the columns Wins and Draws.
      # Each half of a three-way match is half a match.
      #   win, draw        (needed) Write `draw: 0` if a draw earns nothing.
      #   bye, walk_over   By default, nothing.
      #   per_board        yes: those figures are for each board of the match.
      #   cap              The most for all of a player's matches, before the factors.
      #   paid_to          whole-team (the default), or those-who-played in that match. A team with reserves must
      #                    then give each match's line-up. `least_share` and `large_teams` apply match by match.
      wins: {for: matches, type: local, clause: "4.2", win: 10, draw: 5}

      # AN AWARD FOR BOARDS pays everyone, whatever their place.
      #   points             (needed) For each board.
      #   boards_of          (needed) player: their own boards. entry: their pair's or team's.
      #                      event: the most that any entry played.
      #   early_exit_share   With event: an entry that played no more than this share is paid on its own boards.
      #   cap                The most for a player, before the factors.
      playing: {for: boards, type: national, clause: "4.3", points: 0.01, boards_of: player}


# ---------------------------------------------------------------------------------------------- TABLES

# The event's boards choose the rows with the highest `boards_from` that they reach. Leave it out if boards do not
# matter. Among those rows, its size chooses the highest `size_from` (needed) that it reaches.
# So each band of boards needs all of its own rows.
# An event below the first row, or above its row's `size_to` or `boards_to`, is refused.
# A row lists its `awards`. Or it gives `top`, `places` or both, as in {size_from: 6, top: 12, places: 2},
# and the award gives methods for the rest.
award_tables:
  club-pairs:
    title: Club pairs
    clause: Appendix A
    count: entries                # any count but tables-exact
    rows:
      - {size_from: 6, boards_from: 18, awards: [12, 6]}
      - {size_from: 10, boards_from: 18, awards: [20, 12, 6]}
      - {size_from: 6, boards_from: 36, awards: [18, 12, 6]}
      - {size_from: 10, size_to: 40, boards_from: 36, awards: [30, 20, 12, 6]}


# ---------------------------------------------------------------------------------------------- YEAR ENDS

# Each needs a `method`, a `title`, a `clause`, and the `month` and `day` on which its year ends.
# Several on one day all work from the points before any deduction.
#
# method: deduction takes points off the record. Write one for each point type.
#   type, share    (needed) The point type, and the share taken.
#   held_at        (needed) start or end: the share is of the holding at the year's start, or at its end.
#   exempt         Only what is above this is counted.
#   cap            The most taken.
# method: rating fixes a figure beside the points: last year's × `keep`, plus the year's points.
#   keep           (needed)
#   starts_from    (needed) nothing, or holding. With holding, points from before the first close, and opening
#                  balances, count as last year's figure.
#   decays         after-adding cuts the year's points too.
# method: recent-years fixes the sum of the points earned lately, without opening balances.
#   years          (needed) How many, with the one that is ending.
#   year_weights   As [1, 0.75, 0.5], from that year back.
# method: grades only gives grades.
#
# A rating or sum counts each type as the total does, unless `weights` lists the types that count, and for how much.
# The first three methods take a `rounding`, with `to` and `way`. By default a deduction is rounded as an award is,
# and a figure to hundredths.
#
# Any year end may have `grades`, lowest first, under a `grade_heading` (by default, Grade). A player gets the last
# grade for which they meet all of its `minimums`, or all of any one set in `or_minimums`. A minimum is in:
#   figure                   The rating or sum. For the other methods, the total.
#   total, or a point type   What is held on the day, after that year end's own deduction.
# `masterpoints export balances` gains a column named after each rating's or sum's key, and one for the grade.
year_ends:
  rating:
    method: rating
    title: Rating
    clause: "9"
    month: 12
    day: 31
    keep: 80%
    starts_from: nothing
    weights: {national: 1, local: 0.01}
    grades:
      - {title: Junior}
      - {title: Intermediate, minimums: {figure: 30}, or_minimums: [{national: 5}]}
      - {title: Open, minimums: {figure: 100}}


# ---------------------------------------------------------------------------------------------- THE OFFICE'S RULES

# All of this may be left out.
policy:
  holds: {unregistered: "10.1", lapsed: "10.2", suspended: "10.3"}   # whose points are held back, with the clause
  reports: [half-yearly, club-returns, club-list]                    # also wbf, zonal-copy and declaration
  honours: {national-win: Has won a national title}
  fees:                           # also registration, affiliation, claim and card
    renewal: {label: Yearly dues, clause: "11", amount: 20}
  quotas:                         # the period is a week or a year
    - {text: Two county events a year, clause: "12", scales: [county], host: region, period: year, most: 2}
  deadlines:                      # each date is a month and a day
    - {text: Send the club's return, clause: "13", role: club, dates: [[6, 30], [12, 31]]}

# What you have decided where the rulebook is silent. The rules page shows it.
readings:
  half-tables: {clause: "2.2", text: A half table is not counted.}
