"""Each file spells its imports another way."""

import by_class
import by_hand
import clash
import inside
import look_alikes
import star
