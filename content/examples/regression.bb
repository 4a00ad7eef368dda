bayesball 1
title "Polynomial regression"
source "Bishop, Pattern Recognition and Machine Learning (2006), section 8.1.1"

fixed α "Prior precision" at (150, 0)
fixed σ² "Noise variance" at (-130, 110)
fixed x "Input" at (0, 0)
continuous w "Weights" at (150, 110)
continuous t "Target" at (0, 110)

α -> w
{x, w, σ²} -> t
plate N = 3 {x, t}

question targets="w"
question node="w"

ko title "다항 회귀"
ko α "사전 정밀도"
ko σ² "잡음 분산"
ko x "입력"
ko w "가중치"
ko t "목푯값"
