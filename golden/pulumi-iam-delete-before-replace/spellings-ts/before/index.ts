// Each file spells its imports another way.
import "./by-class";
import "./by-hand";
import "./clash";
import "./inside";
import "./look-alikes";
import "./star";
