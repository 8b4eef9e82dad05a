"""Pictures that the client draws. The scripts that make them stand beside this package."""
