# The isovp that wrote this project, or else the one on the PATH.
WRITER := /usr/local/bin/isovp
ISOVP ?= $(if $(shell test -x $(WRITER) && echo yes),$(WRITER),isovp)
