"""The JSON routes, which the server and the browser's worker both answer.

Each module here is the route of its name, and is imported when it is first asked for. Its function
`answer` goes from the request's JSON to the answer's. It may set `MAX_BYTES`, the size of the
largest request that it reads, which is otherwise that of a file. A route that wants the bytes
themselves has `answer_file` instead of `answer`.
"""
