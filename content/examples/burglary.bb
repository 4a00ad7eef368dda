bayesball 1
title "The burglar alarm"
source "Russell and Norvig, Artificial Intelligence: A Modern Approach, after Pearl (1988)"

B "Burglary" {no, yes} at (0, 0)
E "Earthquake" {no, yes} at (140, 0)
A "Alarm" {no, yes} at (70, 100)
J "Call from John" {no, yes} at (0, 200)
M "Call from Mary" {no, yes} at (140, 200)

{B, E} -> A -> {J, M}

P(B = yes) = 0.001

P(E = yes) = 0.002

P(A = yes | B, E)
  no, no: 0.001
  no, yes: 0.29
  yes, no: 0.94
  yes, yes: 0.95

P(J = yes | A)
  no: 0.05
  yes: 0.9

P(M = yes | A)
  no: 0.01
  yes: 0.7

question targets="B" evidence="J=yes, M=yes"
question from="B" to="E" given="J"
question node="B"

ko title "도난 경보"
ko B "도둑"
ko E "지진"
ko A "경보"
ko J "존의 전화"
ko M "메리의 전화"
ko B, E, A, J, M {아니요, 예}
