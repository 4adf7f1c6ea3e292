"""What the workbench and the commands share."""
