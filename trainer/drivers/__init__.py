"""What carries out the table's effects: the clock, the threads and the devices that `table` does without."""
