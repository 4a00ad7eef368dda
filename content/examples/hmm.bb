bayesball 1
title "A hidden Markov model"
source "The umbrella world of Russell and Norvig, Artificial Intelligence: A Modern Approach"

R1 "Rain, day 1" {no, yes} at (0, 0)
R2 "Rain, day 2" {no, yes} at (160, 0)
R3 "Rain, day 3" {no, yes} at (320, 0)
U1 "Umbrella, day 1" {no, yes} at (0, 100)
U2 "Umbrella, day 2" {no, yes} at (160, 100)
U3 "Umbrella, day 3" {no, yes} at (320, 100)

R1 -> R2 -> R3
R1 -> U1
R2 -> U2
R3 -> U3

P(R1 = yes) = 0.5

P(R2 = yes | R1)
  no: 0.3
  yes: 0.7

P(R3 = yes | R2)
  no: 0.3
  yes: 0.7

P(U1 = yes | R1)
  no: 0.2
  yes: 0.9

P(U2 = yes | R2)
  no: 0.2
  yes: 0.9

P(U3 = yes | R3)
  no: 0.2
  yes: 0.9

question targets="R2" evidence="U1=yes, U2=yes"
question from="U1" to="U3" given="U2"
question node="R2"

ko title "은닉 마르코프 모형"
ko R1 "첫날 비"
ko R2 "둘째 날 비"
ko R3 "셋째 날 비"
ko U1 "첫날 우산"
ko U2 "둘째 날 우산"
ko U3 "셋째 날 우산"
ko R1, R2, R3, U1, U2, U3 {아니요, 예}
