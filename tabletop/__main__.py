from .cli import main

if __name__ == "__main__":  # the workers of `simulate` import this too
    main()
