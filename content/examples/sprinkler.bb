bayesball 1
title "The sprinkler"
source "Russell and Norvig, Artificial Intelligence: A Modern Approach, after Pearl (1988)"

C "Cloudy" {no, yes} at (70, 0)
S "Sprinkler" {no, yes} at (0, 100)
R "Rain" {no, yes} at (140, 100)
W "Wet grass" {no, yes} at (70, 200)

C -> {S, R} -> W

P(C = yes) = 0.5

P(S = yes | C)
  no: 0.5
  yes: 0.1

P(R = yes | C)
  no: 0.2
  yes: 0.8

P(W = yes | S, R)
  no, no: 0
  no, yes: 0.9
  yes, no: 0.9
  yes, yes: 0.99

question targets="R" evidence="W=yes"
question from="S" to="R" given="C"
question node="S"

ko title "스프링클러"
ko C "흐림"
ko S "스프링클러"
ko R "비"
ko W "젖은 잔디"
ko C, S, R, W {아니요, 예}
