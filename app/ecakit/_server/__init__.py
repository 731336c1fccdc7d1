"""`ecakit serve`: a live realizer behind TCP, HTTP and WebSocket. docs/reference/server.md has the protocols."""
