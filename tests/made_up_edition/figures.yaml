least_entries: {value: 3, clause: "1"}
shells_for_each_beaten: {value: 0.25, clause: "2"}
pearls_for_winning: {value: 2, clause: "3"}
