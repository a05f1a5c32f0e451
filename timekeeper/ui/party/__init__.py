"""Who is at work on what: the list of tasks, and the dialog that starts one."""
