bayesball 1
title "The lateness model"
source "Written for Bayesball, to go with Bishop, Pattern Recognition and Machine Learning (2006), chapter 8"

X1 "Alarm rings" {no, yes} at (0, 0)
X2 "Oversleep" {no, yes} at (0, 100)
X3 "Train on time" {no, yes} at (136, 100)
X4 "Late" {no, yes} at (68, 200)

X1 -> X2 -> X4 <- X3

P(X1 = yes) = 0.9

P(X2 = yes | X1)
  yes: 0.1
  no: 0.7

P(X3 = yes) = 0.2

P(X4 = yes | X2, X3)
  no, yes: 0.2
  no, no: 0.7
  yes, yes: 0.8
  yes, no: 0.9

question targets="X4" evidence=""
question from="X1" to="X3" given="X4"

ko title "지각 모형"
ko X1 "알람"
ko X2 "늦잠"
ko X3 "지하철 정시 운행"
ko X4 "지각"
ko X1, X2, X3, X4 {아니요, 예}
