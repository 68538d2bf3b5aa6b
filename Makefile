CARGO ?= cargo

.PHONY: all play test lint install dist bench docx clean

all:
	$(CARGO) build --release --locked

play:
	$(CARGO) run --release --locked -- --ships data/fleet.txt

test:
	$(CARGO) test --locked

lint:
	$(CARGO) fmt --check
	$(CARGO) clippy --all-targets --locked -- -D warnings

install:
	$(CARGO) install --locked --path .

# An archive that needs no Rust. TARGET is this machine's own by default.
dist:
	CARGO=$(CARGO) .ci/dist $(TARGET)

# PARTS picks some of the parts that tests/bench/figures.rs lists.
bench:
	$(CARGO) bench --locked --bench figures -- $(PARTS)

# Needs pandoc, Graphviz, LibreOffice and pdftotext.
docx:
	python3 docs/word/build.py

clean:
	$(CARGO) clean
