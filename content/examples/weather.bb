bayesball 1
title "Weather, a Markov chain"
source "Invented numbers, written for Bayesball"

# Day 2 repeats day 1. The stationary distribution is 1/2, 1/3, 1/6.
W0 "Today" {sun, cloud, rain} at (0, 0)
W1 "Tomorrow" {sun, cloud, rain} at (160, 0)
W2 "The day after" {sun, cloud, rain} at (320, 0)

W0 -> W1 -> W2

P(W0) = 0.1, 0.2, 0.7

P(W1 | W0)
  sun: 0.75, 0.2, 0.05
  cloud: 0.3, 0.5, 0.2
  rain: 0.15, 0.4, 0.45

P(W2 | W1)
  sun: 0.75, 0.2, 0.05
  cloud: 0.3, 0.5, 0.2
  rain: 0.15, 0.4, 0.45

question sequence="rain, ?, ?, sun"
question targets="W1" evidence="W2=sun"
question from="W0" to="W2" given="W1"
question node="W1"

ko title "날씨의 마르코프 연쇄"
ko W0 "오늘"
ko W1 "내일"
ko W2 "모레"
ko W0, W1, W2 {맑음, 흐림, 비}
