"""Each feature, timed beside what a user would write instead."""
