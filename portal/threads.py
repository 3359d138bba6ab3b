"""How a web process shares out its threads, so that some are always left for readers and for the health probes."""

THREADS = 12
FOR_WRITERS = 4
FOR_WAITING_DOWNLOADS = 4  # programs that wait for a large file, since they cannot follow a page of progress
