{defaults}

# For prologs that take minutes, such as those that start a GPU's network.
MessageTimeout=600
BatchStartTimeout=600
PrologEpilogTimeout=600
PrologFlags=Contain
