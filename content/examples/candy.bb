bayesball 1
title "Two bags of candy"
source "After Russell and Norvig, Artificial Intelligence: A Modern Approach, section 20.3"

B "Bag" {1, 2} at (130, 0)
F "Flavour" {cherry, lime} at (0, 120)
W "Wrapper" {red, green} at (130, 120)
H "Hole" {yes, no} at (260, 120)
latent B

B -> {F, W, H}

P(B = 1) = 0.5

P(F = cherry | B)
  1: 0.8
  2: 0.3

P(W = red | B)
  1: 0.8
  2: 0.3

P(H = yes | B)
  1: 0.8
  2: 0.3

question targets="F" evidence="W=red"
question from="F" to="W" given=""
question node="F"

ko title "사탕 두 봉지"
ko B "봉지"
ko F "맛"
ko W "포장지"
ko H "구멍"
ko F {체리, 라임}
ko W {빨강, 초록}
ko H {있음, 없음}
