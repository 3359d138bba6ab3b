# Who you are, and what you call things. Everything here is made up: put your own in its place.
# A line that starts with # is a comment. Indent with spaces. Every key is needed, unless it is in a comment.
key: example                      # small letters; it cannot be changed once the register is founded
name: Example Bridge Federation
short_name: EBF
country: Exampleland
time_zone: Europe/London
currency: €                       # written before an amount

words:                            # as they would be written in mid-sentence
  region: county
  regions: counties
  member_id: member number
  points: master points
  total: Total                    # the heading of a player's total
  # rank: title                   # your word for a rank
  # office: registrar             # follows "the"; by default, the title of the role secretariat

# Your offices and their titles. There must be director, club and secretariat. There may be district, region and zone.
roles:
  director: Tournament director
  club: Club secretary
  region: County secretary
  secretariat: Master point secretary
signatory_title: Master point secretary   # who signs certificates

id_pattern: "{serial}"            # new members' IDs; "{region}{serial:04}" would give N0123

# At least one region; more can be added in the portal. Each may have a `zone`, and a list of earlier names, `formerly`.
# If you have no regions, leave out the role region, and list the whole country as the one region.
regions:
  - {code: N, name: North}
  - {code: S, name: South}

# director_classes: [Club, National]   # lowest first
# code_page: cp1252                    # in which Windows saves text in your country
