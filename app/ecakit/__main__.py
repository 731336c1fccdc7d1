"""`python -m ecakit`."""

from ecakit._cli import main

if __name__ == "__main__":
    main()
