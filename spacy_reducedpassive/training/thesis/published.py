"""The F that Igo (2007) reports in tables 4.1 to 4.4, to print beside ours."""

CORPORA = "XVAL, WSJ, MUC-4, ProMED"
PUBLISHED = {
    "Candidacy": ".24 .25 .28 .38",
    "+MC+NoDO": ".36 .38 .38 .50",
    "+ByPP": ".21 .22 .16 .17",
    "+All": ".20 .22 .16 .16",
    "tree, basic": ".64 .60 .62 .56",
    "linear SVM, basic": ".67 .62 .59 .51",
    "polynomial SVM, basic": ".71 .65 .65 .55",
    "tree, full": ".64 .61 .62 .56",
    "linear SVM, full": ".71 .67 .67 .68",
    "polynomial SVM, full": ".73 .69 .69 .65",
    "tree, full, domain": "– – .61 .56",
    "linear SVM, full, domain": "– – .68 .66",
    "polynomial SVM, full, domain": "– – .69 .65",
    "all seven groups": ".73 .69 .69 .65",
    "without lexical": ".64 .60 .66 .57",
    "without syntactic": ".71 .68 .69 .63",
    "without part_of_speech": ".69 .61 .64 .55",
    "without clausal": ".73 .69 .68 .65",
    "without semantic": ".73 .70 .68 .66",
    "without transitivity": ".70 .65 .65 .54",
    "without thematic": ".73 .68 .69 .64",
    "only lexical": ".47 .36 .31 .30",
    "only syntactic": ".40 .40 .44 .29",
    "only part_of_speech": ".51 .44 .55 .51",
    "only clausal": ".00 .00 .00 .00",
    "only semantic": ".19 .20 .37 .19",
    "only transitivity": ".00 .00 .00 .00",
    "only thematic": ".34 .36 .42 .26",
}
# Section 2.3, on the Wall Street Journal.
ENTMOOT = {"reduced_passive": ".929", "passive": ".984"}
