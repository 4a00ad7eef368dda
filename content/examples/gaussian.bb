bayesball 1
title "The mean of a Gaussian"
source "Bishop, Pattern Recognition and Machine Learning (2006), section 8.2.2"

continuous μ "Mean" at (0, 0)
continuous x "Sample" at (0, 120)

μ -> x
plate N = 3 {x}

question targets="μ"
question node="μ"

ko title "가우스 분포의 평균"
ko μ "평균"
ko x "표본"
