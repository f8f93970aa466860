"""Each apply undoes the autoscaler."""
