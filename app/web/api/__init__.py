"""The JSON API and the socket. Every module here that has a `router` is served."""
