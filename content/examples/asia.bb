bayesball 1
title "Asia: the chest clinic"
source "Lauritzen and Spiegelhalter, Local computations with probabilities on graphical structures and their application to expert systems (1988)"

asia "Visit to Asia" {yes, no} at (0, 0)
tub "Tuberculosis" {yes, no} at (0, 100)
smoke "Smoker" {yes, no} at (210, 0)
lung "Lung cancer" {yes, no} at (140, 100)
bronc "Bronchitis" {yes, no} at (280, 100)
either "TB or cancer" {yes, no} at (70, 200)
xray "Positive X-ray" {yes, no} at (0, 300)
dysp "Short of breath" {yes, no} at (210, 300)

asia -> tub -> either -> {xray, dysp}
smoke -> lung -> either
smoke -> bronc -> dysp

P(asia = yes) = 0.01

P(tub = yes | asia)
  yes: 0.05
  no: 0.01

P(smoke = yes) = 0.5

P(lung = yes | smoke)
  yes: 0.1
  no: 0.01

P(bronc = yes | smoke)
  yes: 0.6
  no: 0.3

# Lung cancer or tuberculosis.
P(either = yes | lung, tub)
  no, no: 0
  *: 1

P(xray = yes | either)
  yes: 0.98
  no: 0.05

P(dysp = yes | bronc, either)
  yes, yes: 0.9
  yes, no: 0.8
  no, yes: 0.7
  no, no: 0.1

question targets="lung" evidence="dysp=yes"
question from="tub" to="smoke" given="xray"
question node="lung"

ko title "아시아: 흉부 진료소"
ko asia "아시아 방문"
ko tub "결핵"
ko smoke "흡연"
ko lung "폐암"
ko bronc "기관지염"
ko either "결핵 또는 폐암"
ko xray "엑스선 양성"
ko dysp "호흡 곤란"
ko asia, tub, smoke, lung, bronc, either, xray, dysp {예, 아니요}
