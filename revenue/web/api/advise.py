"""What to build and buy."""

from revenue.web import reviews

answer = reviews.advice
