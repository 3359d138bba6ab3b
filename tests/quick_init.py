"""What `init` does, but with the tables made from the models, in a fraction of the time.

tests/released/test_new_register.py shows that the schema is the same.
"""

import sys

from portal.commands._register import prepare_database


def quick_init(federation):
    prepare_database(for_demo=True)
    from registry.federation import create_register

    create_register(federation)


if __name__ == "__main__":
    quick_init(sys.argv[1])
