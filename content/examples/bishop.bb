bayesball 1
title "Bishop's five-node graph"
source "Bishop, Pattern Recognition and Machine Learning (2006), section 8.2.2"

a at (0, 0)
b at (160, 130)
c at (58, 205)
e at (58, 100)
f at (160, 0)

a -> e <- f -> b
e -> c

question targets="b"
question from="a" to="b" given="c"
question node="e"

ko title "비숍의 다섯 노드 그래프"
