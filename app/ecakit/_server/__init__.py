"""`ecakit serve`: a live realizer behind TCP, HTTP and WebSocket. docs/server.md has the protocols."""
