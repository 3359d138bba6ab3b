"""Made-up statements in the layouts that banks use. Each has the same two payments in, and one out."""

import datetime

import pytest

from office.bank.reading import LIMITS, read_statement
from registry.exports.tables import Report, ReportTable
from registry.exports.xlsx import to_xlsx
from rulesets import catalogue
from rulesets.refusal import Refusal

TODAY = datetime.date(2026, 12, 1)
EXPECTED = [("2026-03-02", 20_000, "ALPHA"), ("2026-03-04", -5_050, "BETA"), ("2026-03-13", 10_000_000, "GAMMA")]
LAYOUTS = {
    "a preamble, rows of stars and a summary": (
        "bfi",
        """MADE-UP BANK Ltd.,,,,Page No .: 1,,
Statement From : 01/03/2026 To : 31/03/2026,,,,,,
Date,Narration,Chq./Ref.No.,Value Dt,Withdrawal Amt.,Deposit Amt.,Closing Balance
********,********,********,********,********,********,********
02/03/26,ALPHA,0000000000000000,02/03/26,,200.00,1200.00
04/03/26,BETA,,04/03/26,50.50,,1149.50
13/03/26,GAMMA,,14/03/26,0.00,"1,00,000.00","1,01,149.50"
STATEMENT SUMMARY  :-,,,,,,
Opening Balance,,,,Debits,Credits,Closing Bal
46000.00,,,,50.50,100200.00,101149.50
""",
    ),
    "tabs and month names": (
        "bfi",
        "Account Name\t:\tMade-up\nBalance as on 1 Mar 2026\t:\t1,000.00\n"
        "Txn Date\tValue Date\tDescription\tRef No./Cheque No.\t        Debit\tCredit\tBalance\t\n"
        "2 Mar 2026\t2 Mar 2026\tALPHA\t\t \t200.00\t1,200.00\n4 Mar 2026\t4 Mar 2026\tBETA\t\t50.50\t \t1,149.50\n"
        "13 Mar 2026\t13 Mar 2026\tGAMMA\t\t \t1,00,000.00\t1,01,149.50\n**This is a computer generated statement\n",
    ),
    "a mark for the amount and another for the balance": (
        "bfi",
        """Sl. No.,Transaction Date,Value Date,Description,Chq / Ref No.,Amount,Dr / Cr,Balance,Dr / Cr
1,02-03-2026 10:15:00,02-03-2026,ALPHA,,200.00,CR,"1,200.00",CR
2,04-03-2026 11:00:00,04-03-2026,BETA,,50.50,DR,"1,149.50",CR
3,13-03-2026 09:00:00,13-03-2026,GAMMA,,"1,00,000.00",CR,"1,01,149.50",CR
Closing balance,as on 31/03/2026 INR 101149.50
""",
    ),
    "the value date first, and a currency in the headings": (
        "bfi",
        """
,S No.,Value Date,Transaction Date,Cheque Number,Transaction Remarks,Withdrawal Amount (INR ),Deposit Amount (INR )
,1,01/03/2026,02/03/2026,-,ALPHA,0.0,200.0
,2,01/03/2026,04/03/2026,-,BETA,50.5,0.0
,3,01/03/2026,13/03/2026,-,GAMMA,0.0,100000.0
""",
    ),
    "marks after the amount": (
        "bfi",
        "Date,Remarks,Amount(Rs.)\n"
        '02-Mar-26,ALPHA,Rs. 200.00 (Cr)\n04-Mar-26,BETA,50.50 Dr\n13-Mar-26,GAMMA,"₹1,00,000Cr"',
    ),
    "DR and CR as headings, and a total": (
        "bfi",
        """Tran Date,CHQNO,PARTICULARS,DR,CR,BAL,SOL
,,OPENING BALANCE,,1000.00,1000.00,
02-03-2026,-,ALPHA, ,200.00,1200.00,248
04-03-2026,-,BETA,50.50, ,1149.50,248
13-03-2026,-,GAMMA, ,100000.00,101149.50,248
,,TRANSACTION TOTAL,50.50,100200.00,,
""",
    ),
    "a signed amount before the words": (
        "sabf",
        """ACCOUNT TRANSACTION HISTORY

Name:, Made-up, Union
Balance:, 101149.50, 101149.50

Date, Amount, Balance, Description
2026/03/13, 100000.00, 101149.50, GAMMA
2026/03/04, -50.50, 1149.50, BETA
2026/03/02, 200.00, 1200.00, ALPHA
""",
    ),
    "decimal commas": (
        "sabf",
        "Date;Description;Amount\n20260302;ALPHA;R 200,00\n20260304;BETA;-R50,50\n20260313;GAMMA;R100 000,00\n",
    ),
    "only the credits marked": (
        "sabf",
        'Date,Description,Amount\n02 Mar 2026,ALPHA,200.00Cr\n04 Mar 2026,BETA,50.50\n13 Mar 2026,GAMMA,"100,000.00Cr"',
    ),
    "record types and no headings": (
        "sabf",
        """,0,BRANCH,0,,MADE-UP TOWN,0,0
,0,OPEN,1000.00,OPEN BALANCE,,0,0
HIST,20260302,,200,ALPHA,,6088,0
HIST,20260304,##,-50.5,BETA,,1112,0
HIST,20260313,,100000,GAMMA,,6088,0
,0,CLOSE,101149.50,CLOSE BALANCE,,0,0
""",
    ),
    "negative money out": (
        "sabf",
        "Nr,Posting Date,Description,Money In,Money Out,Fee\n"
        "1,2026-03-02,ALPHA,200.00,,\n2,2026-03-04,BETA,,-50.50,\n3,2026-03-13,GAMMA,100000.00,,\n",
    ),
    "paid in and paid out, with pound signs": (
        "nibu",
        """"Account Name:","Made-up ****1234"
"Account Balance:","£101149.50"

"Date","Transaction type","Description","Paid out","Paid in","Balance"
"02 Mar 2026","Bank credit","ALPHA","","£200.00","£1200.00"
"04 Mar 2026","Direct debit","BETA","£50.50","","£1149.50"
"13 Mar 2026","Bank credit","GAMMA","","£100000.00","£101149.50"
""",
    ),
    "a value and a type": (
        "nibu",
        "\nDate, Type, Description, Value, Balance\n\n"
        "02/03/2026,BAC,ALPHA,200.00,1200.00\n04/03/2026,D/D,BETA,-50.50,1149.50\n13/03/2026,CR,GAMMA,100000,101149.50",
    ),
    "three columns and no headings": (
        "nibu",
        '02/03/2026,ALPHA,200.00\n04/03/2026,BETA,-50.50\n13/03/2026,GAMMA,"100,000.00"\n',
    ),
    "two languages": (
        "hkcba",
        "日期 Date,進支詳情 Transaction Details,存入 Deposit,支出 Withdrawal,結餘 Balance\n"
        "2026年3月1日,承前結餘,1000,,1000\n"
        '2026年3月2日,ALPHA,HK$200.00,,\n2026年3月4日,BETA,,50.50,\n2026年3月13日,GAMMA,"HKD 100,000.00",,\n',
    ),
    "Chinese, and a currency column": (
        "hkcba",
        "交易日期,摘要,貨幣,金額\n2026/03/02,ALPHA,HKD,+200.00\n2026/03/04,BETA,HKD,(50.50)\n2026/03/13,GAMMA,HKD,100000\n",
    ),
}


def read(text, federation="bfi", order=""):
    data = text.encode() if isinstance(text, str) else text
    return read_statement(data, catalogue.editions_of(federation)[0].federation, TODAY, order)


def lines(statement):
    return sorted((str(line.date), line.hundredths, line.text) for line in statement.lines)


def problems(statement):
    return [str(finding) for finding in statement.findings if finding.severity == "error"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_lines(layout):
    federation, text = LAYOUTS[layout]
    for encoding in ("utf-8-sig", {"hkcba": "big5", "nibu": "cp1252"}.get(federation, "utf-16")):
        statement = read(text.encode(encoding), federation)
        assert (lines(statement), problems(statement)) == (EXPECTED, [])


def test_a_workbook_gives_the_same_lines():
    rows = [
        [datetime.date(2026, 3, 2), "ALPHA", None, 200],
        [datetime.date(2026, 3, 4), "BETA", "50.50", None],
        [datetime.date(2026, 3, 13), "GAMMA", None, 100_000],
    ]
    table = ReportTable(["Date", "Details", "Debit", "Credit"], rows, total=["Total", None, 50, 100_200])
    assert lines(read(to_xlsx(Report("Statement", [table], "Made-up Bank")))) == EXPECTED


def test_a_description_that_runs_on_is_joined_and_repeated_headings_are_skipped():
    head = "Date,Details,Ref No,Credit\n"
    statement = read(f"{head}13/03/2026,NEFT FROM,,200\n,ASHA RAO,N123,\n{head}14/03/2026,CASH,,5\n")
    assert lines(statement) == [("2026-03-13", 20_000, "NEFT FROM ASHA RAO N123"), ("2026-03-14", 500, "CASH")]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("14/03/2026,X,,2OO,INR,", "“2OO” is not an amount"),
        ("14/03/2026,X,,1.234,INR,", "“1.234” is not an amount"),
        ("14/03/2026,X,5,200,INR,", "both money in and money out"),
        ("14/03/2026,X,1,200.00,,INR,Done", "more cells than there are headings"),
        ("31/02/2026,X,,200,INR,", "is not a day in the calendar"),
        ("14/03/2027,X,,200,INR,", "in the future"),
        ("14/03/2026,X,,,INR,", "no amount"),
        (",X,,200,INR,", "no date"),
        ("14/03/2026,X,,200,USD,", "another currency, USD"),
        ("14/03/2026,X,,200,INR,Pending", "marks it “Pending”"),
    ],
)
def test_a_bad_row_is_listed_with_its_cause_and_the_rest_are_read(row, cause):
    statement = read(f"Date,Details,Debit,Credit,Currency,Status\n13/03/2026,GOOD,,200,INR,Done\n{row}\n")
    assert lines(statement) == [("2026-03-13", 20_000, "GOOD")]
    (problem,) = problems(statement)
    assert problem.startswith("Row 3: ")
    assert cause in problem


def dated(*days):
    return "Date,Details,Credit\n" + "".join(f"{day},X,200\n" for day in days)


def test_dates_that_fit_either_order_are_read_day_first_and_the_preview_says_so():
    statement = read(dated("02/03/2026", "05/03/2026"))
    assert [str(line.date) for line in statement.lines] == ["2026-03-02", "2026-03-05"]
    assert "day first" in statement.findings[0].message


@pytest.mark.parametrize("days", [("03/02/2026", "03/05/2026"), ("03/02/2026", "03/13/2026")])
def test_dates_that_look_month_first_are_asked_about(days):
    with pytest.raises(Refusal, match="may have its month first"):
        read(dated(*days))
    assert {line.date.month for line in read(dated(*days), order="mdy").lines} == {3}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "No payments were found"),
        (b"%PDF-1.7", "This is a PDF"),
        (b"ID,Name,Points\n1,Asha,200\n", "columns headed Date"),
        (b"Date,Event,Points\n13/03/2026,Pairs,200\n", "columns headed Date"),
        (b"13/03/2026,A,,200,1200\n14/03/2026,B,50,,1150\n", "columns headed Date"),
        (b"Date,Details,Amount,Balance\n13/03/2026,A,9,19\n14/03/2026,B,5,14\n15/03/2026,C,1,15\n", "rises and falls"),
        (b"Date;Details;Credit\n13/03/2026;A;1,200\n14/03/2026;B;5,50\n", "ambiguous"),
        (b"x" * (LIMITS.size + 1), "larger than the limit"),
        (dated(*["13/03/2026"] * LIMITS.rows).encode(), "5,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_trusted_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data)
