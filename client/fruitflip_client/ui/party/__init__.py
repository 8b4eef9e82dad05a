"""The screens of a party: for a member between matches, and for the window that hosts it."""
