"""`python -m tests.faults.run [KILLS RESTARTS]` runs every drill, or that many random faults, and prints outcomes."""

import os
import subprocess
import sys
import traceback

from tests.quick_init import quick_init
from tests.servers import own_services

DRILLS = (
    "a_real_worker_posts_an_approved_result",
    "kill_a_worker_in_mid_posting",
    "kill_a_worker_in_mid_close",
    "stop_redis_between_an_approval_and_its_task",
    "restart_redis_in_mid_posting",
    "crash_postgres_in_mid_posting",
    "deliver_a_task_twice",
    "approve_one_result_from_twenty_clients",
    "register_members_at_once",
)


def main(kills=0, restarts=0):
    with own_services() as (postgres, redis, environment):
        os.environ.update(environment)
        quick_init("bfi")
        from django.conf import settings

        from tests.faults.drills import Drills

        settings.JOB_DISPATCHER = "portal.dispatch.dispatch"
        drills = Drills(postgres, redis, subprocess.DEVNULL if kills else None)  # Celery reports every kill
        with drills.worker:
            if kills:
                print(drills.kill_at_random(kills))
                drills.restart_redis_at_random(restarts)
            for name in () if kills else DRILLS:
                try:
                    getattr(drills, name)()
                    drills.settle()
                    print(name)
                except Exception:
                    traceback.print_exc()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
