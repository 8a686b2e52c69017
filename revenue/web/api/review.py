"""Every run of a game beside the best one."""

from revenue.web import reviews

answer = reviews.review
