"""What only Windows can show, and the set-up that runs the tests there under Wine."""
