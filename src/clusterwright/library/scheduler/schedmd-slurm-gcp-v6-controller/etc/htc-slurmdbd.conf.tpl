{defaults}

# For very many short jobs: one commit a second, and not one for each job.
CommitDelay=1
