bayesball 1
title "The student"
source "Koller and Friedman, Probabilistic Graphical Models (2009), chapter 3"

D "Difficulty" {easy, hard} at (0, 0)
I "Intelligence" {low, high} at (140, 0)
G "Grade" {A, B, C} at (70, 100)
S "SAT score" {low, high} at (210, 100)
L "Letter" {weak, strong} at (70, 200)

{D, I} -> G -> L
I -> S

P(D) = 0.6, 0.4

P(I) = 0.7, 0.3

P(G | I, D)
  low, easy: 0.3, 0.4, 0.3
  low, hard: 0.05, 0.25, 0.7
  high, easy: 0.9, 0.08, 0.02
  high, hard: 0.5, 0.3, 0.2

P(S | I)
  low: 0.95, 0.05
  high: 0.2, 0.8

P(L | G)
  A: 0.1, 0.9
  B: 0.4, 0.6
  C: 0.99, 0.01

question targets="I" evidence="G=C"
question from="D" to="S" given="L"
question node="I"

ko title "학생"
ko D "난이도" {쉬움, 어려움}
ko I "지능" {낮음, 높음}
ko G "학점"
ko S "SAT 점수" {낮음, 높음}
ko L "추천서" {약함, 강함}
