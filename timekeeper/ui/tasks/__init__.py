"""Taking Your Time: the list of tasks and the dialog that starts one."""
