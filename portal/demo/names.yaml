# Common names, combined at random into made-up people. A country that is not here gets the last list.
India:
  female: Aarti Anita Anjali Asha Bharati Deepa Feroza Geeta Hema Indira Jaya Kalpana Kamala Kiran Lakshmi Leela Madhu Meera Nalini Neela Padma Pooja Priya Radha Rekha Rita Sarita Shanta Sheila Sudha Sunita Uma Usha Vandana Vidya
  male: Ajay Alok Amit Anand Anil Arun Ashok Bhaskar Debashis Deepak Dinesh Farokh Girish Gopal Harish Imran Jagdish Kamal Keshav Mahesh Manoj Mohan Naresh Nitin Pradeep Prakash Rajesh Raman Ramesh Ravi Sanjay Satish Srinivas Subhash Sunil Suresh Tapan Venkat Vijay Vinod
  family: Agarwal Ahuja Apte Banerjee Basu Bhandari Bhat Bose Chatterjee Chauhan Chopra Das Desai Deshpande Dutta Fernandes Gandhi Ghosh Gill Goel Gokhale Gupta Hegde Iyengar Iyer Jain Joshi Kamath Kapoor Khan Khanna Krishnan Kulkarni Kumar Malhotra Mathur Mehta Menon Mishra Mistry Mitra Mohanty Mukherjee Naidu Nair Pandey Parekh Patel Patil Pillai Rao Reddy Roy Sarkar Saxena Sen Sethi Shah Sharma Shetty Singh Sinha Subramanian Thakur Thomas Trivedi Varma Verma Wadia Yadav
South Africa:
  female: Annelie Barbara Carol Elize Fatima Gail Hester Ilse Jill Lerato Lindiwe Marietjie Naledi Nomsa Pam Priya Ruth Sonja Thandi Wendy Zanele
  male: André Bongani Chris Craig Deon François Gerhard Hennie Ismail Johan Kagiso Larry Mandla Neville Pieter Sipho Thabo Trevor Willem Yusuf
  family: Abrahams Bester Botha Cohen Coetzee Dlamini Fourie Govender Jacobs Joubert Kaplan Khumalo Kruger Levin Louw Mahlangu Marais Meyer Mokoena Molefe Moodley Naidoo Ndlovu Nel Nkosi Petersen Pretorius Smit Steyn Swart Venter Viljoen Williams Zulu
Hong Kong:
  female: Ada Alice Carmen Connie Doris Flora Grace Irene Ivy Joyce Karen Maggie Mandy Pearl Queenie Sally Vivian Winnie
  male: Alan Benny Calvin Derek Eddie Felix Gary Henry Ivan Jacky Kelvin Leo Patrick Raymond Samuel Terence Vincent Wilson
  family: Au Chan Cheng Cheung Chiu Choi Chow Chu Chung Fong Fung Ho Hui Ip Kwan Kwok Lai Lam Lau Law Lee Leung Li Lo Lui Ma Mak Ng Pang Poon Siu So Tam Tang Tsang Tse Wan Wong Wu Yau Yeung Yip Yu Yuen
Northern Ireland:
  female: Aileen Anne Bríd Claire Deirdre Eileen Fiona Gráinne Hazel Heather Janet Kathleen Máire Margaret Maureen Niamh Norma Róisín Sheila Siobhán
  male: Alastair Brendan Ciarán Colin Declan Desmond Eamon Fergus Gordon Hugh Ian Liam Niall Norman Pádraig Robin Seán Stewart Trevor William
  family: Adair Agnew Bell Boyd Campbell Craig Devlin Doherty Donnelly Ferguson Gallagher Graham Hamilton Hughes Irvine Johnston Kelly Kennedy Lynch Magee Maguire McAllister McCann McKenna McLaughlin Moore Murphy O'Hare O'Neill Patterson Quinn Rafferty Stewart Thompson Wilson
