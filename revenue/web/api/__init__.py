"""The JSON routes, which the server and the browser's worker both answer.

A route is a function. Its parameters declare the request, and `answers` declares what it returns.
"""
