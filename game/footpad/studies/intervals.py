from footpad.intervals import Estimate as Estimate
from footpad.intervals import mean as mean
from footpad.intervals import rate as rate
