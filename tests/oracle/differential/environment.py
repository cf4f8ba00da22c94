"""What the real application is given and the product is not told."""

VARIABLE = "FROM_ENVIRONMENT"
# Sound as a count, a size, a duration and a name, and drawn by no generator.
VALUE = "7777"
