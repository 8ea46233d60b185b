"""The language server.

`server` speaks the protocol, and has one thread work on a `session`. That keeps a `live_work` for
the buffers, read through a `view` of the files. `findings` and `meanings` make the answers, with
the positions of `places`.
"""
