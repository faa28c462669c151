-- Written as mysqldump and phpMyAdmin do.
/*!40101 SET NAMES utf8mb4 */;
DROP TABLE IF EXISTS `items`;
CREATE TABLE `items` (
  `id` int(10) unsigned NOT NULL,
  `key` varchar(5) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin DEFAULT NULL COMMENT 'Ann\'s; own',
  `kind` enum('a','b,c') NOT NULL,
  `live` tinyint(1) NOT NULL DEFAULT '1',
  `price` decimal(6,2) unsigned DEFAULT NULL,
  `seen` timestamp NULL DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP,
  UNIQUE KEY `by_key` (`key`) USING BTREE,
  KEY `date` (`seen`,`kind`),
  CONSTRAINT `items_chk_1` CHECK (((`key` not in (_utf8mb4'x')) and (char_length(`key`) > 1)))
) ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=utf8mb4 COMMENT='For sale';
# It's data.
INSERT INTO `items` VALUES (1,'o\'b','a',1,NULL,NULL);
DELIMITER ;;
CREATE DEFINER=`root`@`localhost` PROCEDURE `p`() BEGIN CREATE TABLE never (x int); END ;;
DELIMITER ;
ALTER TABLE `items`
  ADD PRIMARY KEY (`id`),
  ADD KEY `by_kind` (`kind`);
ALTER TABLE `items`
  MODIFY `id` int(10) unsigned NOT NULL AUTO_INCREMENT, AUTO_INCREMENT=3;
