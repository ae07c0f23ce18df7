-- Counts the clicks on each page, every five seconds. The clicks are made up, 5,000 a second at each of three sites.
CREATE TABLE clicks_us (
  page INT,
  visitor STRING,
  clicked AS LOCALTIMESTAMP,
  WATERMARK FOR clicked AS clicked - INTERVAL '1' SECOND
) WITH (
  'connector' = 'datagen',
  'rows-per-second' = '5000',
  'fields.page.min' = '1',
  'fields.page.max' = '20',
  'fields.visitor.length' = '24'
);
CREATE TABLE clicks_ie LIKE clicks_us;
CREATE TABLE clicks_es LIKE clicks_us;

CREATE TABLE totals (page INT, ended TIMESTAMP(3), clicks BIGINT, example STRING) WITH ('connector' = 'print');

CREATE VIEW clicks AS
  SELECT * FROM clicks_us UNION ALL SELECT * FROM clicks_ie UNION ALL SELECT * FROM clicks_es;

INSERT INTO totals
  SELECT page, window_end, COUNT(*), MAX(visitor)
  FROM TABLE(TUMBLE(TABLE clicks, DESCRIPTOR(clicked), INTERVAL '5' SECOND))
  GROUP BY page, window_start, window_end;
