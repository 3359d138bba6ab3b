key: bfi
name: Bridge Federation of India
short_name: BFI
country: India
time_zone: Asia/Kolkata
currency: ₹
words: {region: state, regions: states, member_id: Player ID, points: master points, total: Master points, office: secretariat}
roles:
  director: Tournament Director
  club: Club Secretary
  district: District Secretary
  region: State Secretary
  zone: Zonal Secretary
  secretariat: Master Point Secretariat
signatory_title: Honorary Secretary (Master Points)
id_pattern: "{region}{serial:06}"
digit_groups: [3, 2, 0]
payment_code: upi
# The plans name only the Regional class; the others follow the levels of events.
director_classes: [Club, State, Regional, National]
# The plans list no zones. These follow India's zonal councils, and the secretariat can change them.
regions:
  - {code: AN, name: Andaman and Nicobar Islands, zone: South}
  - {code: AP, name: Andhra Pradesh, zone: South}
  - {code: AR, name: Arunachal Pradesh, zone: North East}
  - {code: AS, name: Assam, zone: North East}
  - {code: BR, name: Bihar, zone: East}
  - {code: CH, name: Chandigarh, zone: North}
  - {code: CG, name: Chhattisgarh, zone: Central}
  - {code: DH, name: Dadra and Nagar Haveli and Daman and Diu, zone: West}
  - {code: DL, name: Delhi, zone: North}
  - {code: GA, name: Goa, zone: West}
  - {code: GJ, name: Gujarat, zone: West}
  - {code: HR, name: Haryana, zone: North}
  - {code: HP, name: Himachal Pradesh, zone: North}
  - {code: JK, name: Jammu and Kashmir, zone: North}
  - {code: JH, name: Jharkhand, zone: East}
  - {code: KA, name: Karnataka, zone: South}
  - {code: KL, name: Kerala, zone: South}
  - {code: LA, name: Ladakh, zone: North}
  - {code: LD, name: Lakshadweep, zone: South}
  - {code: MP, name: Madhya Pradesh, zone: Central}
  - {code: MH, name: Maharashtra, zone: West}
  - {code: MN, name: Manipur, zone: North East}
  - {code: ML, name: Meghalaya, zone: North East}
  - {code: MZ, name: Mizoram, zone: North East}
  - {code: NL, name: Nagaland, zone: North East}
  - {code: OD, name: Odisha, zone: East, formerly: [Orissa]}
  - {code: PY, name: Puducherry, zone: South, formerly: [Pondicherry]}
  - {code: PB, name: Punjab, zone: North}
  - {code: RJ, name: Rajasthan, zone: North}
  - {code: SK, name: Sikkim, zone: North East}
  - {code: TN, name: Tamil Nadu, zone: South}
  - {code: TS, name: Telangana, zone: South}
  - {code: TR, name: Tripura, zone: North East}
  - {code: UP, name: Uttar Pradesh, zone: Central}
  - {code: UK, name: Uttarakhand, zone: Central, formerly: [Uttaranchal]}
  - {code: WB, name: West Bengal, zone: East}
