"""Invented records: a runsheet, an abstract in prose, and a folder of deeds."""

RUNSHEET = """\
Tract,"NE/4 Sec 22-12N-9W"
County,Tamarack
State,Oklahoma
Gross acres,160

No.,Instrument,Book,Page,Dated,Filed,Grantor,Grantee,Remarks
1,Patent,2,41,04/02/1905,07/11/1905,United States of America,Orville Haskett,
2,Warranty Deed,18,207,09/14/1919,09/20/1919,Orville Haskett,Thaddeus Brill,\
"Grantor reserves an undivided 1/4 of the oil, gas and other minerals."
3,Mortgage,21,330,01/05/1923,01/09/1923,Thaddeus Brill,Tamarack State Bank,"Secures $2,500."
4,Release of Mortgage,30,12,03/01/1930,03/04/1930,Tamarack State Bank,Thaddeus Brill,\
"Releases Book 21, Page 330."
5,Mineral Deed,44,90,06/17/1938,06/21/1938,Thaddeus Brill,Sandhill Royalty Company,\
Undivided 1/4 of the minerals.
6,Warranty Deed,71,455,11/03/1954,11/08/1954,Thaddeus Brill,Lorna Quill,\
Subject to prior mineral reservations and conveyances.
7,Right of Way,90,18,05/12/1961,05/19/1961,Lorna Quill,Plains Pipeline Company,\
30 foot pipeline easement.
8,Warranty Deed,160,72,08/22/1984,08/27/1984,Lorna Quill,Marcus Venn,\
Subject to prior mineral reservations and conveyances.
9,Mortgage,201,519,02/10/1999,02/12/1999,Marcus Venn,Farm Credit of Tamarack,"Secures $64,000."
10,Mineral Deed,255,301,07/07/2008,07/15/2008,Delia Fenwick,Kestrel Minerals LLC,\
Undivided 1/4 of the minerals.
11,Oil and Gas Lease,340,66,03/15/2024,03/29/2024,Marcus Venn,Ironwood Energy LLC,\
"3 year primary term, 3/16 royalty."
"""
ABSTRACT = """\
ABSTRACT OF TITLE
Lot 7, Block 3, Millbrook Addition, Harlan County, Kansas

1. By patent dated May 4, 1889, recorded June 1, 1889 in Book 1, Page 55, the United States of
America conveyed the land to Silas Corwin.

2. By warranty deed dated March 12, 1924, recorded March 15, 1924 in Book 40, Page 112, Silas Corwin
conveyed the land to Beatrice Yarrow for $900. Grantor reserves one-eighth of the minerals.

3. By mortgage dated July 1, 1931, recorded July 3, 1931 in Book 52, Page 9, Beatrice Yarrow
mortgaged the land to Harlan Savings Bank to secure $1,500.

4. By warranty deed dated October 9, 1966, recorded October 14, 1966 in Book 133, Page 280, Beatrice
Yarrow conveyed the land to Owen Tarrant, subject to prior mineral reservations.
"""
_DEED = """\
WARRANTY DEED

This deed is made on {}, between {}, Grantor, and {}, Grantee.

For {} paid, Grantor grants, bargains, sells and conveys to Grantee the Southeast Quarter of
Section 8, Township 3 North, Range 5 West, Pecan County, Oklahoma, containing 160 acres. {}

Signed: {}
"""
_KEPT = "Grantor reserves an undivided one-half of the oil, gas and other minerals."
_SUBJECT = "This deed is subject to prior mineral reservations."
DEEDS = [
    _DEED.format(day, giver, taker, price, more, giver)
    for day, giver, taker, price, more in (
        ("January 8, 1947", "Homer Gantry", "Ida Prewitt", "$4,000", _KEPT),
        ("June 30, 1972", "Ida Prewitt", "Calvin Roark", "$32,000", _SUBJECT),
        ("April 2, 2001", "Calvin Roark", "Juniper Ranch LLC", "$150,000", _SUBJECT),
    )
]
