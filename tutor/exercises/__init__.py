"""Exercises: what to ask, what is right, and which mistake explains a wrong answer.

An exercise is a list of cards. A card holds its whole marking as plain data, so that Python and a
saved page mark from the same answers.
"""
