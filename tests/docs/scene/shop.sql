CREATE TABLE orders (id TEXT, state TEXT);
INSERT INTO orders VALUES ('1', 'open'), ('2', 'shut');
